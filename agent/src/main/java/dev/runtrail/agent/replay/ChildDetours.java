package dev.runtrail.agent.replay;

import static java.util.Objects.requireNonNull;

import dev.runtrail.agent.replay.detour.Detour;
import dev.runtrail.agent.replay.detour.Invocation;
import dev.runtrail.agent.witness.UnixDialer;
import dev.runtrail.capture.file.DiskPaths;
import dev.runtrail.capture.witness.Socket;
import dev.runtrail.replay.WordList;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Starts the stand-in that {@code runtrail replay} names, in place of each child. */
final class ChildDetours {
  private static final String PROCESS = "java.lang.ProcessImpl";
  private static final List<String> ENVIRONMENT = List.of("PATH=/usr/bin:/bin", "LC_ALL=C");

  /** The folder and the words. By the fork, the locale may have mangled them. */
  private static final ThreadLocal<List<String>> COMMAND = new ThreadLocal<>();

  private final Scratch scratch;
  private final UnixDialer replayer;

  ChildDetours(Scratch scratch) {
    this.scratch = scratch;
    this.replayer = new UnixDialer(scratch.childrenSocket());
  }

  List<Detour> table() {
    return List.of(
        Detour.of(PROCESS, "start", ChildDetours::start).from("java.lang.ProcessBuilder"),
        Detour.of(PROCESS, "forkAndExec", this::fork),
        Detour.of("java.lang.ProcessHandleImpl", "destroy0", ChildDetours::signal));
  }

  private static @Nullable Object start(Invocation call) throws Throwable {
    String folder = call.nullableArgument(2, String.class);
    List<String> command = new ArrayList<>(List.of(call.argument(0, String[].class)));
    command.add(0, DiskPaths.text(DiskPaths.of(folder == null ? "." : folder).normalize()));
    COMMAND.set(command);
    try {
      return call.proceed();
    } finally {
      COMMAND.remove();
    }
  }

  /** Without a stand-in, the JDK tries a missing program, and reports that in its own words. */
  private @Nullable Object fork(Invocation call) throws Throwable {
    List<String> standIn = ask(requireNonNull(COMMAND.get()));
    List<String> words = standIn.isEmpty() ? List.of(scratch.nowhere().toString()) : standIn;
    return call.with(2, block(words.subList(0, 1)))
        .with(3, block(words.subList(1, words.size())))
        .with(4, words.size() - 1)
        .with(5, block(ENVIRONMENT))
        .with(6, ENVIRONMENT.size())
        .with(7, block(List.of(scratch.folder().toString())))
        .proceed();
  }

  private List<String> ask(List<String> command) throws IOException {
    Socket socket = dial();
    try {
      WordList.write(command, socket.out());
      return WordList.read(socket.in());
    } finally {
      socket.close();
    }
  }

  private synchronized Socket dial() throws IOException {
    return replayer.dial();
  }

  private static byte[] block(List<String> strings) {
    ByteArrayOutputStream block = new ByteArrayOutputStream();
    for (String string : strings) {
      block.writeBytes(string.getBytes(DiskPaths.NAMES));
      block.write(0);
    }
    return block.toByteArray();
  }

  /** A pid in a recorded answer now belongs to some other process of the user's. */
  private static @Nullable Object signal(Invocation call) throws Throwable {
    long pid = call.argument(0, Long.class);
    return ProcessHandle.current().descendants().anyMatch(child -> child.pid() == pid)
        ? call.proceed()
        : false;
  }
}
