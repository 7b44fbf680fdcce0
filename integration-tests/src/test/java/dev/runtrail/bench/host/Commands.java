package dev.runtrail.bench.host;

import java.io.IOException;
import java.util.Arrays;

/** Runs commands that each change one file. Prints the first one's nanoseconds, and the median. */
public final class Commands {
  public static final int COUNT = 200;

  private Commands() {}

  public static void main(String[] arguments) throws Exception {
    long[] nanos = new long[COUNT];
    for (int i = 0; i < COUNT; i++) {
      nanos[i] = run("sh", "-c", "echo " + System.nanoTime() + " >> 0/changed");
    }
    System.out.println(nanos[0]);
    Arrays.sort(nanos);
    System.out.println(nanos[COUNT / 2]);
  }

  /** Returns the nanoseconds that it took. */
  static long run(String... words) throws IOException, InterruptedException {
    long start = System.nanoTime();
    if (new ProcessBuilder(words).start().waitFor() != 0) {
      throw new IOException(words[0] + " failed");
    }
    return System.nanoTime() - start;
  }
}
