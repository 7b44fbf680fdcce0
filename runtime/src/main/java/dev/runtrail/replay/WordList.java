package dev.runtrail.replay;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;

/**
 * The one message each way between a replayed JVM and {@link Children}: a count and then that many
 * texts, each a length and UTF-8.
 */
public final class WordList {
  private WordList() {}

  public static List<String> read(InputStream stream) throws IOException {
    DataInputStream in = new DataInputStream(new BufferedInputStream(stream));
    List<String> words = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      int length = in.readInt();
      byte[] bytes = in.readNBytes(Math.max(length, 0));
      if (bytes.length != length) {
        throw new EOFException();
      }
      words.add(new String(bytes, UTF_8));
    }
    return words;
  }

  public static void write(List<String> words, OutputStream stream) throws IOException {
    DataOutputStream out = new DataOutputStream(new BufferedOutputStream(stream));
    out.writeInt(words.size());
    for (String word : words) {
      byte[] bytes = word.getBytes(UTF_8);
      out.writeInt(bytes.length);
      out.write(bytes);
    }
    out.flush();
  }
}
