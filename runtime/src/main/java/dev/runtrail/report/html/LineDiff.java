package dev.runtrail.report.html;

import com.github.difflib.UnifiedDiffUtils;
import com.github.difflib.algorithm.Change;
import com.github.difflib.patch.Patch;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Unified diffs, within one budget of work, since a minimal diff can take minutes. */
final class LineDiff {
  private static final long PER_PAGE = 100_000_000;
  private static final long PER_FILE = 10_000_000;
  private static final int CONTEXT = 3;
  private static final int FILE_HEADERS = 2;

  private long budget = PER_PAGE;

  /** Null if they differ too much. */
  @Nullable List<String> between(String before, String after) {
    // A change of line ends or of the last newline is shown, but a file's usual ones are not.
    boolean isCrlf =
        (before.isEmpty() || before.contains("\r\n"))
            && (after.isEmpty() || after.contains("\r\n"));
    boolean endAlike =
        before.isEmpty() || after.isEmpty() || before.endsWith("\n") == after.endsWith("\n");
    List<String> old = lines(before, isCrlf, endAlike);
    List<String> now = lines(after, isCrlf, endAlike);
    if (old.isEmpty() || now.isEmpty()) {
      return Stream.concat(
              old.stream().map(line -> "-" + line), now.stream().map(line -> "+" + line))
          .toList();
    }
    DiffBudget share = new DiffBudget(Math.max(Math.min(budget, PER_FILE), 0));
    List<Change> changes = share.changes(old, now);
    budget -= share.spent();
    if (changes == null) {
      return null;
    }
    Patch<String> patch = Patch.generate(old, now, changes);
    List<String> unified = UnifiedDiffUtils.generateUnifiedDiff("", "", old, patch, CONTEXT);
    return removedFirst(unified.stream().skip(FILE_HEADERS).toList());
  }

  /** Readers expect that order within a change, and this algorithm does not keep to it. */
  private static List<String> removedFirst(List<String> lines) {
    List<String> ordered = new ArrayList<>();
    List<String> added = new ArrayList<>();
    for (String line : lines) {
      if (!line.startsWith("+") && !line.startsWith("-")) {
        ordered.addAll(added);
        added.clear();
      }
      (line.startsWith("+") ? added : ordered).add(line);
    }
    ordered.addAll(added);
    return ordered;
  }

  private static List<String> lines(String text, boolean isCrlf, boolean endAlike) {
    List<String> lines = List.of(text.split(isCrlf ? "\r?\n" : "\n", -1));
    return endAlike && lines.get(lines.size() - 1).isEmpty()
        ? lines.subList(0, lines.size() - 1)
        : lines;
  }
}
