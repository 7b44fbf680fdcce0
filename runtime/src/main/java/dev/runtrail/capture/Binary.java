package dev.runtrail.capture;

/** Git's test for a binary file: a zero byte near its start. */
public final class Binary {
  private static final int SNIFFED = 8000;

  private Binary() {}

  /** {@code position} is where in the file the piece starts. */
  public static boolean isMarked(byte[] piece, int length, int position) {
    for (int i = 0; i < Math.min(length, SNIFFED - position); i++) {
      if (piece[i] == 0) {
        return true;
      }
    }
    return false;
  }
}
