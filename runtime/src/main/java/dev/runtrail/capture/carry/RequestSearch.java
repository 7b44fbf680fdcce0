package dev.runtrail.capture.carry;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.runtrail.capture.errand.Lane;
import dev.runtrail.log.Carried;
import dev.runtrail.provider.ByteSink;
import java.util.ArrayList;
import java.util.List;

/** Looks for known files in one request. As a sink it takes the body. */
public final class RequestSearch implements ByteSink {
  private final Search head;
  private final Search body;
  private final Needles secrets;
  private final Labels labels;
  private final Lane arrivals;
  private final Findings keyFiles = new Findings();
  private final List<String> keys = new ArrayList<>();

  RequestSearch(FileIndex files, ShortTexts shortTexts, Labels labels, Lane arrivals) {
    this.secrets = shortTexts.secrets;
    this.labels = labels;
    this.arrivals = arrivals;
    head = new Search(files, shortTexts);
    body = new Search(files, shortTexts);
  }

  /** To be called first. A key that is exactly one secret of a file is told apart from the head. */
  public void credential(String key) {
    byte[] bytes = key.getBytes(UTF_8);
    boolean isSecret = false;
    for (Needles.Part part : secrets.foundIn(bytes)) {
      if (part.bytes() == bytes.length) {
        keyFiles.add(part.path(), part.bytes(), part.isWatched());
        isSecret = true;
      }
    }
    if (isSecret) {
      keys.add(key);
    }
  }

  /** A part of the URL, or a header's name or value. */
  public void headLine(String line) {
    String rest = line;
    for (String key : List.copyOf(keys)) {
      int at = rest.indexOf(key);
      if (at >= 0) {
        rest = rest.substring(0, at) + rest.substring(at + key.length());
        keys.remove(key); // A second copy is no credential.
      }
    }
    byte[] bytes = rest.getBytes(UTF_8);
    head.text.accept(bytes, 0, bytes.length);
    head.text.endLine();
  }

  /** A streamed body may come from a file that was opened after the request began. */
  @Override
  public void accept(byte[] bytes, int from, int to) {
    arrivals.catchUp();
    body.text.accept(bytes, from, to);
  }

  public List<Carried> finish() {
    return Findings.list(keyFiles, head.finish(), body.finish(), labels);
  }
}
