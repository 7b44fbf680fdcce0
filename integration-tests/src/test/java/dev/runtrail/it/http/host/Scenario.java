package dev.runtrail.it.http.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.util.Map;

/** What a host does with any client. The name starts the path, and tells the server what to do. */
public enum Scenario {
  GET(Caller::get),
  HEAD(caller -> caller.read(caller.send("HEAD", Map.of(), null))),
  NO_CONTENT(Caller::get),
  SERVER_ERROR(Caller::get),
  CHAT(Caller::chat),
  CHAT_STREAM(Caller::chat),
  GZIP(caller -> compressedChat(caller, "gzip")),
  DEFLATE(caller -> compressedChat(caller, "deflate")),
  ONE_SHOT(
      caller -> caller.read(caller.send("POST", Map.of(), new ByteArrayInputStream(prompt())))),
  REDIRECT(Caller::chat),
  CHALLENGE(Caller::get),
  RETRY(Caller::get),
  CUT(Scenario::cut),
  READ_TO_LENGTH(caller -> caller.readSome(Bodies.COMPLETION.length())),
  CLOSED_EARLY(caller -> caller.readSome(Bodies.EVENT.length()).close()),
  NEVER_READ(caller -> caller.send("GET", Map.of(), null)),
  OPEN_AT_EXIT(caller -> caller.readSome(Bodies.EVENT.length()));

  interface Action {
    void run(Caller caller) throws Exception;
  }

  @SuppressWarnings("ImmutableEnumChecker")
  final Action action;

  Scenario(Action action) {
    this.action = action;
  }

  static byte[] prompt() {
    return Bodies.PROMPT.getBytes(UTF_8);
  }

  private static void cut(Caller caller) throws Exception {
    InputStream body = caller.readSome(1);
    new Socket(InetAddress.getLoopbackAddress(), Integer.getInteger("cue")).close();
    body.readAllBytes();
  }

  private static void compressedChat(Caller caller, String encoding) throws Exception {
    byte[] body = Bodies.compress(encoding, Bodies.PROMPT);
    caller.read(caller.send("POST", Map.of("Content-Encoding", encoding), body));
  }
}
