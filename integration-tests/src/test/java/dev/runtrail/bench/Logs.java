package dev.runtrail.bench;

import dev.runtrail.bench.host.Churn;
import dev.runtrail.bench.host.Digest;
import dev.runtrail.bench.host.Hello;
import dev.runtrail.verify.Verifier;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Times the commands that read a log, each from start to exit, on logs of real recorded runs. They
 * exit with 0 only for an intact chain, and a fork fails on anything else.
 */
record Logs(Selection selection, ModelEndpoint endpoint) {
  static final String START = "A JVM's start";
  static final String DIGEST = "SHA-256 in a JVM";
  static final String VERIFY = "`report verify`";
  static final String DATASET = "export --format dataset";
  static final List<String> COMMANDS =
      List.of("report", "report --format html", "export --format awp", "export --format ocsf");

  List<Row> measure() throws Exception {
    return new Table(selection).pair("log", 100, 1_000_000, this::measure).rows();
  }

  private List<Row> measure(Scratch scratch, String id, int records) throws Exception {
    try (Scratch full = new Scratch()) {
      // Recording is not timed, and takes longer than all the rest.
      FutureTask<Row> bundle =
          new FutureTask<>(
              () -> record(full.fork(Tool.FULL), id.replace("log", "bundle"), records));
      Thread recorder = new Thread(bundle);
      recorder.start();
      Row log;
      try {
        log = record(scratch.fork(Tool.RUNTRAIL), id, records);
      } finally {
        recorder.join();
      }
      readAuditRecord(scratch, log);
      readBundle(full, bundle.get());
      return List.of(log, bundle.get());
    }
  }

  private void readAuditRecord(Scratch scratch, Row row) throws Exception {
    Path log = Evidence.log(scratch);
    Fork reader = scratch.reader();
    Map<String, Callable<Long>> columns = new LinkedHashMap<>();
    columns.put(START, () -> reader.host(Hello.class));
    columns.put(DIGEST, () -> reader.host(Digest.class, log));
    addVerify(columns, reader, log);
    if (!selection.onlyGoals()) {
      Path policy = Policies.write(scratch, 1000);
      columns.put("`check`", () -> reader.runtrail("256m", "check", "--policy", policy, log));
    }
    for (String command : COMMANDS) {
      addWriting(columns, reader, command, log);
    }
    Rounds.fill(selection.roundsOr(3), row, columns);
  }

  private void readBundle(Scratch scratch, Row row) throws Exception {
    Map<String, Callable<Long>> columns = new LinkedHashMap<>();
    addVerify(columns, scratch.reader(), Evidence.log(scratch));
    addWriting(columns, scratch.reader(), DATASET, Evidence.log(scratch));
    Rounds.fill(selection.roundsOr(3), row, columns);
  }

  private Row record(Fork fork, String id, int wanted) throws Exception {
    fork.host(Churn.class, wanted, endpoint.url());
    fork.scratch().clear("src");
    fork.scratch().settle();
    Path log = Evidence.log(fork.scratch());
    long records = Verifier.verify(log).records();
    if (records < wanted) {
      throw new Failure("Runtrail left " + records + " records, not " + wanted);
    }
    return new Row(id, records + " records, " + Markdown.size(Files.size(log) / 1024.0));
  }

  static void addVerify(Map<String, Callable<Long>> columns, Fork reader, Path log) {
    columns.put(VERIFY, () -> reader.runtrail("64m", "report", "verify", log));
  }

  /** Adds the command, and after it the plain writing of as many bytes as it gave. */
  static void addWriting(
      Map<String, Callable<Long>> columns, Fork reader, String command, Path log) {
    AtomicLong bytes = new AtomicLong();
    columns.put(
        column(command),
        () -> {
          long nanos = reader.runtrail("256m", List.of(command.split(" ")), log);
          bytes.set(Files.size(reader.stdout()));
          return nanos;
        });
    columns.put(writing(command), () -> write(reader.stdout(), bytes.get()));
  }

  static String column(String command) {
    return "`" + command.replaceFirst(".* --format ", "") + "`";
  }

  static String writing(String command) {
    return "Writing " + column(command);
  }

  private static long write(Path file, long bytes) throws IOException {
    Files.delete(file);
    byte[] buffer = new byte[1 << 16];
    long start = System.nanoTime();
    try (OutputStream out = new FileOutputStream(file.toFile())) {
      for (long left = bytes; left > 0; left -= buffer.length) {
        out.write(buffer, 0, (int) Math.min(left, buffer.length));
      }
    }
    return System.nanoTime() - start;
  }
}
