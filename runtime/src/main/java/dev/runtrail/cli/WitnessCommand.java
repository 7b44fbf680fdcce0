package dev.runtrail.cli;

import dev.runtrail.witness.Archive;
import dev.runtrail.witness.Server;
import dev.runtrail.witness.SigningKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "witness",
    description = "Keeps a copy of each log that JVMs send it, and signs checkpoints.")
final class WitnessCommand implements Callable<Integer> {
  @Option(
      names = "--socket",
      required = true,
      paramLabel = "PATH",
      description = "The Unix socket to listen on. Whoever can reach its folder may connect.")
  private String socket = "";

  @Option(
      names = "--dir",
      required = true,
      paramLabel = "DIR",
      description = "The folder for copies and checkpoints.")
  private String dir = "";

  @Option(
      names = "--key",
      required = true,
      paramLabel = "FILE",
      description = "The private key, made on first use. Its public key is FILE.pub.")
  private String key = "";

  private final Output output;
  private String lastNotice = "";

  WitnessCommand(Output output) {
    this.output = output;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    Path address = PathOption.of("--socket", socket);
    Path folder = PathOption.of("--dir", dir);
    SigningKey signer = SigningKey.load(PathOption.of("--key", key));
    Server server = listen(address, new Archive(folder, signer, this::notice));
    Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(server)));
    output.notice("listening on " + address + " with the key " + signer.verifier().format());
    new CountDownLatch(1).await(); // Until a signal.
    return 0;
  }

  private Server listen(Path address, Archive archive) {
    try {
      Server server = new Server(address, archive, this::notice);
      Files.setPosixFilePermissions(address, PosixFilePermissions.fromString("rw-rw-rw-"));
      return server;
    } catch (IOException e) {
      throw new Failure("cannot listen on " + address + ": " + Failure.describe(e));
    }
  }

  /** A JVM that is refused tries again and again. */
  private synchronized void notice(String text) {
    if (!text.equals(lastNotice)) {
      output.notice(text);
    }
    lastNotice = text;
  }

  private void stop(Server server) {
    try {
      server.close();
    } catch (IOException e) {
      output.notice(Failure.describe(e));
    }
  }
}
