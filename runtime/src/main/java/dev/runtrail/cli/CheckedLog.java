package dev.runtrail.cli;

import dev.runtrail.report.SafeText;
import dev.runtrail.verify.Verdict;
import dev.runtrail.verify.Verifier;
import java.io.IOException;
import java.nio.file.Path;

/** One of several logs, where one that cannot be read must not hide the others. */
record CheckedLog(String line, int exitCode) {
  static CheckedLog of(Path log) {
    String name = SafeText.of(LogFolder.nameOf(log)) + "  ";
    try {
      Verdict verdict = Verifier.verify(log);
      return new CheckedLog(name + verdict.line(), verdict.exitCode());
    } catch (IOException e) {
      return new CheckedLog(name + "? " + SafeText.of(Failure.describe(e)), Failure.EXIT_CODE);
    }
  }
}
