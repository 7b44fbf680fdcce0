package dev.runtrail.capture.redact;

import dev.runtrail.log.Marker;

/** Finds known secrets in a text, and markers too, which a replayed host may have encoded. */
final class Occurrences {
  static final Needle MARKER = new Needle(Marker.START, 0, "", false);

  interface Sink {
    /** The offsets are those of the raw bytes. */
    void found(int start, int end, String marker, boolean isBase64);
  }

  private Occurrences() {}

  static void find(Dictionary dictionary, Decoded view, Sink sink) {
    Folded folded = new Folded(view.text, view.length);
    dictionary.search(
        folded.letters,
        folded.length,
        (matched, needle) -> {
          int start = matched - needle.text().length() + needle.kept();
          boolean isMarker = needle.marker().isEmpty();
          int end = isMarker ? Math.min(start + Marker.LENGTH, folded.length) : matched;
          String marker = isMarker ? Bytes.string(folded.letters, start, end) : needle.marker();
          if (!isMarker || Marker.is(marker)) {
            int last = folded.indexInText(end - 1);
            sink.found(
                view.start(folded.indexInText(start)), view.end(last), marker, needle.isBase64());
          }
        });
    if (view.hasHexEscapes || folded.droppedSome()) {
      findRaw(dictionary, view, sink);
    }
  }

  /** A secret that happens to follow a percent sign loses its first digits in decoding. */
  private static void findRaw(Dictionary dictionary, Decoded view, Sink sink) {
    dictionary.search(
        view.raw,
        view.rawLength,
        (end, needle) -> {
          if (!needle.marker().isEmpty()) {
            int start = end - needle.text().length() + needle.kept();
            int whole = view.start(view.indexOf(start));
            sink.found(
                view.raw[whole] == '\\' ? whole : start, end, needle.marker(), needle.isBase64());
          }
        });
  }
}
