package dev.runtrail.report.html;

import dev.runtrail.log.Carried;
import dev.runtrail.log.FileWrite;
import dev.runtrail.log.LogFile;
import dev.runtrail.log.ProviderRequest;
import dev.runtrail.log.SampleLog;
import dev.runtrail.log.SampleRequest;
import dev.runtrail.verify.PayloadCheck;
import dev.runtrail.verify.RunTree;
import dev.runtrail.verify.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.StringJoiner;

/** Renders logs, and picks the pages apart. A real browser reads them in the integration tests. */
final class Pages {
  private Pages() {}

  static String of(Path folder, SampleLog log) throws IOException {
    return of(folder, log.end().seal().text());
  }

  static String of(Path folder, String log) throws IOException {
    return of(Files.writeString(folder.resolve(LogFile.name(SampleLog.RUN_ID)), log));
  }

  static String of(Path log) throws IOException {
    HtmlReport report = new HtmlReport("name", log);
    Verdict verdict = PayloadCheck.read(log, report::add);
    report.addRelatives(RunTree.in(log.getParent()), RunTree.Run.of(log), verdict);
    StringJoiner page = new StringJoiner("\n");
    report.write(verdict, page::add);
    return page.toString();
  }

  /** The words of a section, or nothing if the page has none such. */
  static String section(String page, String id) {
    int start = page.indexOf("<section id=\"" + id + "\"");
    return start < 0 ? "" : text(page.substring(start, page.indexOf("</section>", start)));
  }

  static String text(String html) {
    return html.replaceAll("<[^>]*>", " ").replaceAll("\\s+", " ").replace("&#39;", "'").strip();
  }

  static ProviderRequest sending(String origin, String provider, Carried... files) {
    return SampleRequest.to(origin)
        .calling(provider, "m")
        .bytes(9L, 9L)
        .tokens(100L, 60L, 7L)
        .carrying(files)
        .build();
  }

  static Carried secret(String name, boolean inHead) {
    return new Carried("/project/" + name, null, 44, true, inHead, inHead);
  }

  static FileWrite write(String name, String before, long added, long removed) {
    return new FileWrite(
        null,
        SampleLog.file(name),
        before,
        "after",
        null,
        added,
        removed,
        false,
        null,
        null,
        false,
        false);
  }
}
