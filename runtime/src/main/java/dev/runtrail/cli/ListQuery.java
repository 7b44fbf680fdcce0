package dev.runtrail.cli;

import dev.runtrail.cli.ListedRun.Match;
import dev.runtrail.query.Question;
import dev.runtrail.query.Search;
import dev.runtrail.verify.Verdict;
import java.nio.file.Path;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What {@code list} was asked. */
record ListQuery(@Nullable Instant since, @Nullable Instant until, Question question) {

  ListedRun ask(Path file) {
    Search search = new Search(question);
    CheckedLog log = new CheckedLog(file, search);
    Search.Answer answer = search.finish();
    Instant start = until == null ? null : log.startedAt();
    Instant last = since == null ? null : log.lastRecordAt();
    boolean isTooEarly = since != null && (last == null || last.isBefore(since));
    boolean isTooLate = until != null && (start == null || start.isAfter(until));
    if (answer.isMatch() && !isTooEarly && !isTooLate) {
      return new ListedRun(log, Match.YES, answer, null);
    } else if (isTooLate && start != null) {
      return new ListedRun(log, Match.NO, answer, null);
    } else if (log.is(Verdict.Kind.INCOMPLETE)) {
      return new ListedRun(log, Match.UNSURE, answer, "its log is incomplete");
    } else if (!log.is(Verdict.Kind.INTACT)) {
      String why = log.is(Verdict.Kind.BROKEN) ? "its chain is broken" : "its log cannot be read";
      return new ListedRun(log, Match.UNKNOWN, answer, why);
    }
    String doubt = isTooEarly || isTooLate ? null : answer.doubt();
    return new ListedRun(log, doubt == null ? Match.NO : Match.UNSURE, answer, doubt);
  }
}
