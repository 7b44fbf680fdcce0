package dev.runtrail.it.http.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPOutputStream;

/** What host and server send each other. */
public final class Bodies {
  public static final String SECRET = "hunter2-planted";
  public static final String PROMPT =
      "{\"messages\":[{\"content\":\""
          + (SECRET + " é\\n").repeat(9000)
          + "\"}],\"model\":\"gpt\"}";
  public static final String COMPLETION =
      "{\"choices\":[{\"message\":{\"content\":\""
          + SECRET.repeat(5000)
          + "\"}}],\"usage\":{\"prompt_tokens\":12,\"completion_tokens\":5,"
          + "\"prompt_tokens_details\":{\"cached_tokens\":7}}}";
  public static final String EVENT = "data: {\"choices\":[\"" + SECRET + "\"],\"usage\":null}\n\n";
  public static final String EVENTS =
      EVENT.repeat(200) + "data: " + COMPLETION + "\n\ndata: [DONE]\n\n";

  private Bodies() {}

  public static byte[] compress(String encoding, String text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out =
        encoding.equals("gzip") ? new GZIPOutputStream(bytes) : new DeflaterOutputStream(bytes)) {
      out.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }
}
