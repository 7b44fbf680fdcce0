package dev.runtrail.bench.host;

import java.util.Arrays;

/** Runs commands that each change one file. Prints the first one's nanoseconds, and the median. */
public final class Commands {
  public static final int COUNT = 200;

  private Commands() {}

  public static void main(String[] arguments) throws Exception {
    long[] nanos = new long[COUNT];
    for (int i = 0; i < COUNT; i++) {
      long start = System.nanoTime();
      new ProcessBuilder("sh", "-c", "echo " + start + " >> 0/changed").start().waitFor();
      nanos[i] = System.nanoTime() - start;
    }
    System.out.println(nanos[0]);
    Arrays.sort(nanos);
    System.out.println(nanos[COUNT / 2]);
  }
}
