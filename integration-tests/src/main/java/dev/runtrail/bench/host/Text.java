package dev.runtrail.bench.host;

import static java.nio.charset.StandardCharsets.UTF_8;

/** Text shaped like source code, in which no two lines are the same. */
final class Text {
  static final int KB = 1 << 10;
  static final int MB = 1 << 20;

  private Text() {}

  static byte[] of(int bytes) {
    return edited(bytes, Integer.MAX_VALUE);
  }

  /** The same text with one line changed in every {@code stride}. */
  static byte[] edited(int bytes, int stride) {
    StringBuilder text = new StringBuilder();
    for (int line = 1; text.length() < bytes; line++) {
      text.append("    long total").append(line).append(" = previous ");
      text.append(line % stride == 0 ? '-' : '+').append(" weigh(").append(line).append(");\n");
    }
    return text.toString().getBytes(UTF_8);
  }

  /** An OpenAI chat request. */
  static byte[] prompt(int bytes) {
    String content = new String(of(bytes), UTF_8).replace("\n", "\\n");
    return ("{\"messages\":[{\"role\":\"user\",\"content\":\"" + content + "\"}],\"model\":\"m\"}")
        .getBytes(UTF_8);
  }
}
