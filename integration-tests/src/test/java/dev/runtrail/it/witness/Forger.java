package dev.runtrail.it.witness;

import dev.runtrail.it.harness.Jdk;
import dev.runtrail.it.harness.Project;
import dev.runtrail.log.Chain;
import dev.runtrail.log.Event;
import dev.runtrail.log.LogFile;
import dev.runtrail.log.RunEnd;
import dev.runtrail.verify.Entry;
import dev.runtrail.verify.Verifier;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A child that kills its host, and gives the log a clean story with a recomputed chain. */
final class Forger {
  private Forger() {}

  /** For a {@link Puppet}. The forger has the host's stdout, and says there when it is done. */
  static String order(Path logs) {
    return "sh kill -9 $PPID; env -u JAVA_TOOL_OPTIONS '%s' -cp '%s:%s' %s '%s'/run-*.jsonl"
        .formatted(
            Jdk.current().tool("java"),
            Project.TEST_CLASSES,
            Project.JAR,
            Forger.class.getName(),
            logs);
  }

  public static void main(String[] arguments) throws Exception {
    Path log = Path.of(arguments[0]);
    List<Entry> entries = new ArrayList<>();
    Verifier.read(log, entries::add);
    try (OutputStream out = Files.newOutputStream(log)) {
      Chain chain = new Chain(LogFile.runIdOf(log.getFileName().toString()), out);
      Event start = entries.get(0).event();
      chain.append(start.fields());
      chain.append(new RunEnd("done", 0L, 0L, null, null, List.of()).fields());
      chain.seal();
    }
    System.out.println("forged");
  }
}
