package dev.runtrail.report;

import static dev.runtrail.log.SampleLog.file;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runtrail.log.Event;
import dev.runtrail.log.FileDelete;
import dev.runtrail.log.FileWrite;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class ChangesTest {
  private static final String ONE_TEMPORARY =
      "Not listed: 1 temporary file, created and then deleted or moved";

  @Test
  void repeatedWritesAreOneRow() throws IOException {
    assertThat(rows(write("a", "1", "2", 2, 1), write("a", "2", "3", 1, 1)))
        .containsExactly("modified +3 -2 a (2 writes)");
  }

  @Test
  void aNewFileCountsOnlyTheLinesThatItEndsWith() throws IOException {
    assertThat(rows(write("a", null, "1", 5, 0), write("a", "1", "2", 1, 2)))
        .containsExactly("created +4 -0 a (2 writes)");
  }

  @Test
  void aTempFileMovedOverItsTargetIsOneEditOfTheTarget() throws IOException {
    String report =
        Reports.of(
            write("/tmp/t", null, "2", 100, 0),
            moveIn("/tmp/t", "a", "1", 1, 1),
            moveOut("/tmp/t", "a"));
    assertThat(Reports.section(report, "Files changed"))
        .containsExactly("modified +1 -1 a", ONE_TEMPORARY);
    assertThat(report).contains("- Changed: 1 file; lines +1 -1\n");
  }

  @Test
  void aTempFileMovedToANewNameCreatesIt() throws IOException {
    assertThat(rows(write("t", null, "2", 9, 0), moveIn("t", "a", null, 9, 0), moveOut("t", "a")))
        .containsExactly("created +9 -0 a", ONE_TEMPORARY);
  }

  @Test
  void aRenameAddsNoLinesButKeepsEarlierEdits() throws IOException {
    assertThat(
            rows(
                write("a", "1", "2", 1, 1),
                moveIn("a", "b", null, 90, 0),
                moveOut("a", "b"),
                moveIn("b", "c", null, 90, 0),
                moveOut("b", "c")))
        .containsExactly("renamed +1 -1 c (from a)", ONE_TEMPORARY);
  }

  @Test
  void aRenameStillShowsAfterAnEditThroughATempFile() throws IOException {
    assertThat(
            rows(
                moveIn("a", "b", null, 90, 0),
                moveOut("a", "b"),
                write("t", null, "2", 90, 0),
                moveIn("t", "b", "1", 1, 1),
                moveOut("t", "b")))
        .containsExactly("renamed +1 -1 b (from a)", ONE_TEMPORARY);
  }

  @Test
  void aFileThatIsMovedAndThenDeletedDoesNotVanishFromTheReport() throws IOException {
    assertThat(rows(moveIn("a", "b", null, 9, 0), moveOut("a", "b"), delete("b")))
        .containsExactly("moved a (to b)", ONE_TEMPORARY);
  }

  @Test
  void aCredentialShowsHoweverItIsRenamedLinkedOrRemoved() throws IOException {
    assertThat(
            rows(
                moveIn(".env", "notes", null, 1, 0),
                moveOut(".env", "notes"),
                write("t.pem", null, "1", 1, 0),
                delete("t.pem"),
                new FileWrite(
                    null, file("l"), null, null, null, null, null, false, null, "/id_rsa", false,
                    false)))
        .containsExactly(
            "credential moved .env (to notes)",
            "credential linked l (to /id_rsa)",
            "credential temporary t.pem",
            "workspace renamed notes (from .env)");
  }

  @Test
  void saysWhatIsNotKnown() throws IOException {
    assertThat(
            rows(
                new FileWrite(
                    null, file("a"), "1", "2", null, null, null, false, null, null, false, false),
                new FileWrite(
                    null, file("b"), null, null, "locked", null, null, false, null, null, false,
                    false),
                new FileWrite(
                    null, file("c"), "1", "2", null, 7L, 8L, true, null, null, false, false),
                delete("d"),
                write("d", null, "2", 3, 0)))
        .containsExactly(
            "modified a (binary or large)",
            "written b (locked)",
            "modified about +7 -8 c",
            "replaced +3 -0 d");
  }

  @Test
  void anEditThatWasUndoneIsListedButNotCounted() throws IOException {
    assertThat(Reports.of(write("a", "1", "2", 1, 0), write("a", "2", "1", 0, 1)))
        .contains("- Changed: 0 files\n", "unchanged  a (2 writes)");
  }

  @Test
  void twoWritersOfOneChangeCountItOnce() throws IOException {
    assertThat(rows(write("a", "1", "2", 2, 0), write("a", "1", "2", 2, 0)))
        .containsExactly("modified +2 -0 a (2 writes)");
  }

  @Test
  void whatTheRunMadeAndRemovedIsNoChangeEvenWithoutAHash() throws IOException {
    Event large =
        new FileWrite(
            null, file("a"), null, null, "too_large", null, null, false, null, null, true, false);

    assertThat(
            Reports.of(
                large, delete("a"), new FileDelete(null, file("d"), null, "directory", null)))
        .contains("- Changed: 0 files\n", ONE_TEMPORARY, "1 empty folder removed");
  }

  @Test
  void aFileSaysWhereItsFolderWentAndThatItWasStillOpen() throws IOException {
    Event open =
        new FileWrite(null, file("d/a"), null, "1", null, 1L, 0L, false, null, null, true, true);
    Event move =
        new FileWrite(
            null,
            file("e"),
            null,
            null,
            "directory",
            null,
            null,
            false,
            file("d").path(),
            null,
            true,
            false);

    assertThat(rows(open, move, write("d/b", null, "1", 1, 0)))
        .contains(
            "created +1 -0 d/a (still open at the end, its folder moved to e)",
            "created +1 -0 d/b");
  }

  private static List<String> rows(Event... events) throws IOException {
    return Reports.section(Reports.of(events), "Files changed");
  }

  private static Event write(String name, String before, String after, long added, long removed) {
    return new FileWrite(
        null, file(name), before, after, null, added, removed, false, null, null, false, false);
  }

  private static Event moveIn(String from, String to, String before, long added, long removed) {
    return new FileWrite(
        null,
        file(to),
        before,
        "2",
        null,
        added,
        removed,
        false,
        file(from).path(),
        null,
        false,
        false);
  }

  private static Event moveOut(String from, String to) {
    return new FileDelete(null, file(from), "2", null, file(to).path());
  }

  private static Event delete(String name) {
    return new FileDelete(null, file(name), "1", null, null);
  }
}
