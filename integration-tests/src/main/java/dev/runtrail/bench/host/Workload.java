package dev.runtrail.bench.host;

import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Takes a provider's URL and the names of operations. Prints the nanoseconds that each one takes,
 * and then the JVM's peak resident memory in KB.
 */
public final class Workload {
  private static final int BATCHES = 10;

  private Workload() {}

  public static void main(String[] args) throws Exception {
    for (int i = 1; i < args.length; i++) {
      System.out.println(typicalNanos(Operation.valueOf(args[i]), URI.create(args[0])));
    }
    for (String line : Files.readAllLines(Path.of("/proc/self/status"))) {
      if (line.startsWith("VmHWM:")) {
        System.out.println(line.replaceAll("\\D", ""));
      }
    }
  }

  /**
   * The first half of the batches warms up. A batch's mean counts the collector's pauses, and the
   * median over the batches drops a burst of noise.
   */
  private static long typicalNanos(Operation operation, URI provider) throws Exception {
    Operation.Step step = operation.step(provider);
    List<Path> files = IntStream.range(0, operation.times).mapToObj(operation::file).toList();
    int size = files.size() / BATCHES;
    long[] means = new long[BATCHES];
    for (int batch = 0; batch < BATCHES; batch++) {
      means[batch] = nanos(step, files.subList(batch * size, (batch + 1) * size)) / size;
    }
    Arrays.sort(means, BATCHES / 2, BATCHES);
    return means[BATCHES * 3 / 4];
  }

  private static long nanos(Operation.Step step, List<Path> files) throws Exception {
    long start = System.nanoTime();
    for (Path file : files) {
      step.run(file);
    }
    return System.nanoTime() - start;
  }
}
