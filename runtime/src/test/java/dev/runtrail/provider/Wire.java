package dev.runtrail.provider;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Map;

/** The bytes of one exchange. In its texts, a single quote stands for a double one. */
@SuppressWarnings("ArrayRecordComponent")
record Wire(String path, String request, Map<String, String> headers, byte[] response) {
  /** All that a {@link ModelCall} says at the end. */
  record Read(Usage usage, List<String> toolCalls, boolean isOver) {}

  static Wire of(String path, String request, String response) {
    return new Wire(path, request, Map.of(), bytes(response));
  }

  static String events(String... data) {
    return "data: " + String.join("\n\ndata: ", data) + "\n\n";
  }

  static byte[] bytes(String text) {
    return text.replace('\'', '"').getBytes(UTF_8);
  }

  Wire answeredBy(byte[] other) {
    return new Wire(path, request, headers, other);
  }

  Read read() {
    return read(List.of(8192));
  }

  /** The sizes of the pieces are used in turn. */
  Read read(List<Integer> pieces) {
    ModelCall call = fed(pieces);
    return new Read(call.usage(), call.toolCalls(), call.sawLastEvent());
  }

  ModelCall fed(List<Integer> pieces) {
    ModelCall call = ModelCall.of("POST", path);
    feed(call.requestSink(), bytes(request), pieces);
    feed(call.responseSink(headers::get), response, pieces);
    return call;
  }

  @Override
  public String toString() {
    return path + " " + new String(response, UTF_8);
  }

  /** Through one array that is used again, and never from its start. */
  private static void feed(ByteSink sink, byte[] bytes, List<Integer> pieces) {
    byte[] buffer = new byte[pieces.stream().reduce(0, Math::max) + 2];
    for (int from = 0, turn = 0; from < bytes.length; turn++) {
      int length = Math.min(bytes.length - from, pieces.get(turn % pieces.size()));
      System.arraycopy(bytes, from, buffer, 1, length);
      sink.accept(buffer, 1, 1 + length);
      from += length;
    }
  }
}
