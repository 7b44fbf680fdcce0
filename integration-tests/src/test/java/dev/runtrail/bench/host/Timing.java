package dev.runtrail.bench.host;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Times something that is done again and again. */
public final class Timing {
  public static final int BATCHES = 10;

  public interface Repeated<T> {
    void run(T input) throws Exception;
  }

  interface Inputs<T> {
    T make(int time) throws Exception;
  }

  private Timing() {}

  public static long typicalNanos(int times, Repeated<Integer> step) throws Exception {
    return typicalNanos(times, time -> time, step);
  }

  /**
   * The first half of the batches warms up. A batch's mean counts the collector's pauses, and the
   * median over the batches drops a burst of noise. Making the inputs is not timed.
   */
  static <T> long typicalNanos(int times, Inputs<T> inputs, Repeated<T> step) throws Exception {
    int size = times / BATCHES;
    long[] means = new long[BATCHES];
    for (int batch = 0; batch < BATCHES; batch++) {
      List<T> made = new ArrayList<>(size);
      for (int time = batch * size; time < (batch + 1) * size; time++) {
        made.add(inputs.make(time));
      }
      long start = System.nanoTime();
      for (T input : made) {
        step.run(input);
      }
      means[batch] = (System.nanoTime() - start) / size;
    }
    Arrays.sort(means, BATCHES / 2, BATCHES);
    return means[BATCHES * 3 / 4];
  }
}
