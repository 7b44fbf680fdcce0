package dev.runtrail.capture.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.runtrail.capture.file.DiskPaths;
import dev.runtrail.capture.guard.Guard;
import dev.runtrail.capture.guard.Refusal;
import dev.runtrail.log.Act;
import dev.runtrail.log.Begin;
import dev.runtrail.log.Executable;
import dev.runtrail.log.HashKey;
import dev.runtrail.log.Hasher;
import dev.runtrail.log.ShellExec;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a log may say of a command's words, and which programs a policy is to judge. */
final class CommandLine {
  final String command;
  final Programs programs;
  final String cwd;
  private final List<Executable> executables = new ArrayList<>();
  private final List<Executable> unnamed = new ArrayList<>();
  private final long argsCount;
  private final String inputHash;
  private final long inputBytes;

  /** The launcher's search path finds the command, and the child's own what that goes on to run. */
  CommandLine(
      List<String> words,
      Path dir,
      @Nullable String launcherPath,
      @Nullable String childPath,
      HashKey key) {
    Executables outer = new Executables(dir, launcherPath);
    Executables inner = new Executables(dir, childPath);
    String first = words.get(0);
    boolean isHidden = looksLikeCommandLine(first) && !outer.names(first);
    command = isHidden ? key.minimize(first) : first;
    programs = new Programs(words, inner::names);
    executables.add(isHidden ? new Executable(command, null, null) : outer.describe(first, first));
    for (Map.Entry<String, String> program : programs.pathsByName().entrySet()) {
      executables.add(inner.describe(program.getKey(), program.getValue()));
    }
    for (String word : programs.unnamed()) {
      unnamed.add(inner.describe(word, word));
    }
    argsCount = words.size() - 1L;
    Hasher input = key.newHasher().update(String.join("\0", words).getBytes(UTF_8));
    inputBytes = input.bytes();
    inputHash = input.finish();
    cwd = DiskPaths.text(dir.normalize());
  }

  void submitTo(Guard.Hearing hearing) throws Refusal {
    for (Executable program : executables) {
      hearing.add(Act.exec(program));
    }
    for (Executable program : unnamed) {
      hearing.add(Act.exec(program).shownAs(Act.UNNAMED_PROGRAM));
    }
  }

  Begin begin() {
    List<Executable> all = new ArrayList<>(executables);
    if (!unnamed.isEmpty()) {
      all.add(new Executable(Act.UNNAMED_PROGRAM, null, null));
    }
    return Begin.ofLaunch(command, programs.names(), all);
  }

  ShellExec ended(
      @Nullable Long beginSeq,
      String outcome,
      @Nullable Long pid,
      @Nullable Integer exitCode,
      long durationMs) {
    return new ShellExec(
        beginSeq,
        command,
        programs.names(),
        argsCount,
        inputHash,
        inputBytes,
        cwd,
        pid,
        exitCode == null ? null : exitCode.longValue(),
        outcome,
        programs.sandbox(),
        durationMs);
  }

  /** A whole command line, or a leading {@code KEY=value}, passed where only a shell takes one. */
  private static boolean looksLikeCommandLine(String word) {
    for (int i = 0; i < word.length(); i++) {
      if (Character.isWhitespace(word.charAt(i)) || word.charAt(i) == '=') {
        return true;
      }
    }
    return false;
  }
}
