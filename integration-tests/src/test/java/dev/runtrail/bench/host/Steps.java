package dev.runtrail.bench.host;

import static dev.runtrail.bench.host.Text.KB;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;

import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Makes each time of an operation ready, so that only the operation itself is left to time. */
final class Steps {
  /** The action returns the bytes that it read, wrote or sent, if it held them. */
  record Step(Path file, Callable<byte[]> action) {}

  private static final byte[] NOTHING = {};

  private final Operation operation;
  private final int files;
  private final URI provider;
  private final List<String> sources = new ArrayList<>();
  private final Prompt history = new Prompt();
  private final ExecutorService pool = Executors.newFixedThreadPool(Operation.THREAD_COUNT);

  Steps(Operation operation, int shrink, URI provider) {
    this.operation = operation;
    this.files = operation.files(shrink);
    this.provider = provider;
  }

  Step make(int time) throws IOException {
    Path file = operation.file(time % files);
    return new Step(file, action(time, file));
  }

  void end() {
    pool.shutdown();
  }

  private Callable<byte[]> action(int time, Path file) throws IOException {
    return switch (operation) {
      case READ_SMALL, READ_AGAIN, READ_LARGE, FILES_SMALL, FILES_LARGE ->
          () -> Files.readAllBytes(file);
      case READ_HUGE -> holdingNothing(() -> Files.copy(file, OutputStream.nullOutputStream()));
      case WRITE_NEW -> write(file, Text.bytes(file, 4 * KB));
      case WRITE_EDIT -> write(file, Text.edited(content(file), 120));
      case WRITE_LARGE, WRITE_HUGE -> write(file, Text.edited(content(file), 20));
      case WRITE_ANEW -> write(file, Text.bytes("new " + file, operation.fileBytes));
      case APPEND_SMALL, APPEND_LARGE -> write(file, Text.bytes(time, 20), APPEND);
      case MOVE -> holdingNothing(() -> Files.move(file, Path.of(file + ".moved")));
      case DELETE -> holdingNothing(() -> Files.deleteIfExists(file));
      case PROCESS -> holdingNothing(() -> Commands.run("sh", "-c", "true"));
      case HTTP_SMALL, HTTP_LARGE, HTTP_HUGE -> post(time);
      case CHAT_SMALL, CHAT_LARGE ->
          () -> Prompt.send(provider, history.add(Files.readString(file)).body());
      case THREADS -> inParallel(time);
    };
  }

  /** Without reading it, which would let a recorder get to know the file. */
  private String content(Path file) {
    return Text.of(file, operation.fileBytes);
  }

  private static Callable<byte[]> holdingNothing(Callable<?> action) {
    return () -> {
      action.call();
      return NOTHING;
    };
  }

  private static Callable<byte[]> write(Path file, byte[] content, OpenOption... options) {
    return () -> {
      Files.write(file, content, options);
      return content;
    };
  }

  /** No message is ever sent twice, so nothing can be remembered from an earlier call. */
  private Callable<byte[]> post(int time) throws IOException {
    while (sources.size() < files) {
      sources.add(Files.readString(operation.file(sources.size())));
    }
    Prompt prompt = new Prompt();
    int count = operation.filesPerPrompt();
    for (int i = time * count; i < (time + 1) * count; i++) {
      prompt.add("Result " + i + ":\n" + sources.get(i % files));
    }
    byte[] body = prompt.body();
    return () -> Prompt.send(provider, body);
  }

  private Callable<byte[]> inParallel(int time) {
    List<Callable<Path>> tasks = new ArrayList<>();
    for (int thread = 0; thread < Operation.THREAD_COUNT; thread++) {
      Path file = operation.file(time * Operation.THREAD_COUNT + thread);
      Path summary = Path.of(file + ".txt");
      tasks.add(
          () -> Files.write(summary, Files.readString(file).substring(12 * KB).getBytes(UTF_8)));
    }
    return () -> {
      for (Future<Path> task : pool.invokeAll(tasks)) {
        task.get();
      }
      return NOTHING;
    };
  }
}
