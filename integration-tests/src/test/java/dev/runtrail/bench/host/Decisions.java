package dev.runtrail.bench.host;

import dev.runtrail.log.Act;
import dev.runtrail.policy.Anchors;
import dev.runtrail.policy.Policy;
import dev.runtrail.policy.PolicyFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Takes a policy file. Prints the nanoseconds of a decision on a path, and how many were no. */
public final class Decisions {
  private static final int TIMES = 400_000;

  private static long refused;

  private Decisions() {}

  public static void main(String[] args) throws Exception {
    Policy policy =
        new Policy(PolicyFile.read(Path.of(args[0])).rules(), new Anchors("/work/shop", "/home/a"));
    List<Act> acts = new ArrayList<>();
    for (int i = 0; i < 1000; i++) {
      String path = "/work/shop/module%d/src/main/java/com/example/shop/Order%d.%s";
      acts.add(Act.named(Act.Kind.READ, path.formatted(i, i, i % 10 == 0 ? "ext0" : "java")));
    }
    System.out.println(
        Timing.typicalNanos(
            TIMES, time -> refused += policy.against(acts.get(time % 1000)) == null ? 0 : 1));
    System.out.println(refused * 100 / TIMES);
  }
}
