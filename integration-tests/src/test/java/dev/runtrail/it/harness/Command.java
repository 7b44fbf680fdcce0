package dev.runtrail.it.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Runs a program to its end, under a time-out. */
public final class Command {
  private static final long TIME_OUT_SECONDS = 180;

  /** All that a user sees of a run. */
  public record Output(int exitCode, String stdout, String stderr) {}

  private Command() {}

  public static Output run(Path dir, String... words) throws Exception {
    return run(dir, Map.of(), List.of(words));
  }

  public static Output run(Path dir, Map<String, String> environment, List<String> words)
      throws Exception {
    return await(start(dir, environment, words));
  }

  public static Process start(Path dir, Map<String, String> environment, List<String> words)
      throws IOException {
    ProcessBuilder builder = new ProcessBuilder(words).directory(dir.toFile());
    builder.environment().remove("JAVA_TOOL_OPTIONS");
    builder.environment().put("LC_ALL", "C.UTF-8");
    builder.environment().putAll(environment);
    return builder.start();
  }

  public static Output await(Process process) throws Exception {
    process.getOutputStream().close();
    CompletableFuture<String> stdout = drain(process.getInputStream());
    CompletableFuture<String> stderr = drain(process.getErrorStream());
    if (!process.waitFor(TIME_OUT_SECONDS, TimeUnit.SECONDS)) {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.toHandle().destroyForcibly();
      throw new AssertionError("timed out; stdout: " + stdout.get() + " stderr: " + stderr.get());
    }
    return new Output(process.exitValue(), stdout.get(), stderr.get());
  }

  private static CompletableFuture<String> drain(InputStream stream) {
    return CompletableFuture.supplyAsync(
        () -> {
          try {
            return new String(stream.readAllBytes(), UTF_8);
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        },
        task -> new Thread(task).start());
  }
}
