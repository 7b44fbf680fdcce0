package dev.runtrail.bench.host;

import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Takes a provider's URL and the names of operations. Prints the nanoseconds that each one takes,
 * and then the JVM's peak resident memory in KB.
 */
public final class Workload {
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

  private static long typicalNanos(Operation operation, URI provider) throws Exception {
    Operation.Step step = operation.step(provider);
    List<Path> files = IntStream.range(0, operation.times).mapToObj(operation::file).toList();
    return Timing.typicalNanos(operation.times, time -> step.run(files.get(time)));
  }
}
