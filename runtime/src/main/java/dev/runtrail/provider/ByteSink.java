package dev.runtrail.provider;

/** A stage that a body streams through. The array is reused once the call returns. */
public interface ByteSink {
  void accept(byte[] bytes, int from, int to);

  default ByteSink and(ByteSink other) {
    return (bytes, from, to) -> {
      accept(bytes, from, to);
      other.accept(bytes, from, to);
    };
  }
}
