package dev.runtrail.capture.carry;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.runtrail.log.Carried;
import dev.runtrail.provider.ByteSink;
import java.util.List;

/** Looks for known files in one request. As a sink it takes the body. */
public final class RequestSearch implements ByteSink {
  private final Search head;
  private final Search body;

  RequestSearch(FileIndex files, ShortTexts shortTexts) {
    head = new Search(files, shortTexts);
    body = new Search(files, shortTexts);
  }

  /** A part of the URL, or a header's value. */
  public void headLine(String line) {
    byte[] bytes = line.getBytes(UTF_8);
    head.text.accept(bytes, 0, bytes.length);
    head.text.endLine();
  }

  @Override
  public void accept(byte[] bytes, int from, int to) {
    body.text.accept(bytes, from, to);
  }

  public List<Carried> finish() {
    return Findings.list(head.finish(), body.finish());
  }
}
