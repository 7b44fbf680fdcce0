package dev.runtrail.bench.host;

import java.util.Arrays;

/** Times something that is done again and again. */
public final class Timing {
  private static final int BATCHES = 10;

  public interface Repeated {
    void run(int time) throws Exception;
  }

  private Timing() {}

  /**
   * The first half of the batches warms up. A batch's mean counts the collector's pauses, and the
   * median over the batches drops a burst of noise.
   */
  public static long typicalNanos(int times, Repeated step) throws Exception {
    int size = times / BATCHES;
    long[] means = new long[BATCHES];
    for (int batch = 0; batch < BATCHES; batch++) {
      long start = System.nanoTime();
      for (int time = batch * size; time < (batch + 1) * size; time++) {
        step.run(time);
      }
      means[batch] = (System.nanoTime() - start) / size;
    }
    Arrays.sort(means, BATCHES / 2, BATCHES);
    return means[BATCHES * 3 / 4];
  }
}
