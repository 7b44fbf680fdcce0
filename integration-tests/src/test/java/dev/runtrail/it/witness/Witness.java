package dev.runtrail.it.witness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.runtrail.it.harness.Cli;
import dev.runtrail.it.harness.Command;
import dev.runtrail.it.harness.Command.Output;
import dev.runtrail.it.harness.Jdk;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** A forked {@code runtrail witness}. */
public final class Witness implements AutoCloseable {
  final Path socket;
  final Path copies;
  final Path key;
  private final Path home;
  private final List<String> words;
  private Process process;

  public Witness(Path home) throws Exception {
    this(home, words -> words);
  }

  Witness(Path home, UnaryOperator<List<String>> launcher) throws Exception {
    this.home = home;
    socket = home.resolve("socket");
    copies = home.resolve("copies");
    key = home.resolve("key");
    words =
        launcher.apply(
            Cli.words(
                Jdk.current(), "witness", "--socket=" + socket, "--dir=" + copies, "--key=" + key));
    start();
  }

  void start() throws Exception {
    process = Command.start(home, Map.of(), words);
    assertThat(process.errorReader().readLine()).startsWith("runtrail: listening on");
  }

  Output startAnother(String... options) throws Exception {
    List<String> another = Cli.words(Jdk.current(), "witness", "--key=" + key);
    another.addAll(List.of(options));
    return Command.run(home, Map.of(), another);
  }

  public String option() {
    return "witness=" + socket;
  }

  public Path copyOf(Path log) {
    return copies.resolve(log.getFileName());
  }

  Output verify(Object... arguments) throws Exception {
    List<String> verify = new ArrayList<>(Cli.words(Jdk.current(), "report", "verify"));
    verify.add("--key=" + key + ".pub");
    List.of(arguments).forEach(argument -> verify.add(argument.toString()));
    return Command.run(home, Map.of(), verify);
  }

  public void signal(String name) throws Exception {
    assertThat(Command.run(home, "sh", "-c", "kill -s " + name + " " + process.pid()).exitCode())
        .isZero();
  }

  void kill() {
    process.destroyForcibly().onExit().join();
  }

  @Override
  public void close() {
    kill();
  }
}
