package dev.runtrail.bench.host;

import dev.runtrail.bench.host.Steps.Step;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Takes a provider's URL, by how much to shrink the counts, and the names of operations. Prints the
 * nanoseconds that each one takes, and then the JVM's peak resident memory in KB.
 */
public final class Workload {
  private Workload() {}

  public static void main(String[] args) throws Exception {
    int shrink = Integer.parseInt(args[1]);
    Timing.Repeated<Step> runner = runner();
    for (int i = 2; i < args.length; i++) {
      Operation operation = Operation.valueOf(args[i]);
      Steps steps = new Steps(operation, shrink, URI.create(args[0]));
      try {
        System.out.println(Timing.typicalNanos(operation.times(shrink), steps::make, runner));
      } finally {
        steps.end();
      }
    }
    for (String line : Files.readAllLines(Path.of("/proc/self/status"))) {
      if (line.startsWith("VmHWM:")) {
        System.out.println(line.replaceAll("\\D", ""));
      }
    }
  }

  private static Timing.Repeated<Step> runner() throws Exception {
    String log = System.getProperty(Floor.LOG);
    if (log == null) {
      return step -> step.action().call();
    }
    Floor floor = new Floor(log);
    return step -> floor.record(step.file(), step.action().call());
  }
}
