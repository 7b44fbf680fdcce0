package dev.runtrail.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runtrail.fuzz.Bounds;
import dev.runtrail.fuzz.Mutator;
import dev.runtrail.log.Field;
import dev.runtrail.log.Fields;
import dev.runtrail.log.SampleLog;
import dev.runtrail.report.html.HtmlReport;
import dev.runtrail.verify.Entry;
import dev.runtrail.verify.Verdict;
import dev.runtrail.verify.Verifier;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Anyone can write a log whose chain holds, so a report must survive any value in any field. */
class ReportFuzzTest {
  private static final byte[] LOG = SampleLog.everyType();
  private static final List<Object> ODD =
      Arrays.asList(
          null,
          true,
          0L,
          -1L,
          1L << 53,
          -(1L << 53),
          0.5,
          "",
          "/",
          "..",
          "//a/",
          "\0",
          "%s",
          "<x>",
          "/project",
          "/project/",
          "+999999999-12-31T23:59:59Z",
          List.of(),
          List.of("", 1L),
          List.of(new TreeMap<>(Map.of("path", "", "bytes", -1L))),
          List.of(new TreeMap<>()));

  @Property(seed = "1", tries = 100)
  void anyRecordsGiveAReportThatIsOnlyText(@ForAll Random random) throws IOException {
    Mutator mutator = new Mutator(random);
    List<Entry> entries = new ArrayList<>();
    Verdict verdict = read(entries);
    List<Entry> others = new ArrayList<>();
    read(others);
    for (int edits = 1 + random.nextInt(40); edits > 0; edits--) {
      Fields donor = mutator.oneOf(others).fields();
      Field field = mutator.oneOf(Arrays.stream(Field.values()).filter(donor::has).toList());
      String text = donor.textOrEmpty(field);
      Object value =
          mutator.oneOf(
              mutator.oneOf(ODD),
              text,
              donor.number(field),
              new String(mutator.mutate(text.getBytes(UTF_8)), UTF_8));
      Entry entry =
          mutator.oneOf(
              entries.stream()
                  .filter(e -> e.fields().has(field) || random.nextInt(9) == 0)
                  .toList());
      entry.fields().put(field, value);
      if (random.nextInt(4) == 0) {
        entries.add(
            random.nextInt(entries.size()),
            new Entry(entry.fields(), entry.text(), entry.hash(), random.nextBoolean()));
      }
    }
    List<String> lines = new ArrayList<>();
    MarkdownReport report = new MarkdownReport("name", mutator.oneOf(2000L, 1L << 30));
    Bounds.within(
        LOG.length,
        () -> {
          entries.forEach(report::add);
          report.write(verdict, lines::add);
          return lines;
        });
    assertThat(lines).contains(verdict.line());
    assertThat(String.join(" ", lines)).doesNotContainPattern("[\\p{Cc}\\p{Cf}\\p{Cs}<|]");

    StringJoiner page = new StringJoiner(" ");
    HtmlReport html = new HtmlReport("name", Path.of("absent"));
    entries.forEach(html::add);
    html.write(verdict, page::add);
    assertThat(page.toString())
        .doesNotContainPattern("[\\p{Cc}\\p{Cf}\\p{Cs}]")
        .doesNotContain("<x>");
  }

  private static Verdict read(List<Entry> entries) throws IOException {
    Path file = Files.write(Files.createTempFile("runtrail", ".jsonl"), LOG);
    try {
      return Verifier.read(file, entries::add);
    } finally {
      Files.delete(file);
    }
  }
}
