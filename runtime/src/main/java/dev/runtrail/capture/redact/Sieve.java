package dev.runtrail.capture.redact;

import dev.runtrail.capture.redact.Redactor.Kind;
import dev.runtrail.log.Marker;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A window on a text, which finds the edits for it. Offsets count from the start of the text. */
final class Sieve {
  /** Room for a name before its value. */
  static final int CONTEXT = 2048;

  private static final Pattern FORM = Pattern.compile("[\\w.%\\[\\]-]++=[^\\s\"]*+\\s*+");

  final Edits edits = new Edits();

  private final Secrets secrets;
  private final Kind kind;
  private final boolean spots;
  private final List<Pointer> pointers;
  private final @Nullable Pointed pointed;
  private @Nullable Deltas deltas;
  private boolean isForm;

  private byte[] bytes = new byte[0];
  private int length;
  private long base;
  private long searched;
  private long walked;

  /** Where a secret string goes on that was too long for the window, or -1. */
  private long overrun = -1;

  Sieve(Secrets secrets, Kind kind, List<Pointer> pointers) {
    this(secrets, kind, pointers, true);
  }

  private Sieve(Secrets secrets, Kind kind, List<Pointer> pointers, boolean spots) {
    this.spots = spots;
    this.secrets = secrets;
    this.kind = kind;
    this.pointers = pointers;
    pointed =
        pointers.isEmpty() || !isMessage() ? null : new Pointed(pointers, secrets, edits, false);
  }

  /** From now on, also searches the texts that a stream's events add up to. */
  void joinDeltas() {
    // The lines of a file may only look like deltas, so nothing is learnt from what they add up to.
    deltas = new Deltas(() -> new Sieve(secrets, kind, pointers, isMessage()), this);
  }

  long end() {
    return base + length;
  }

  String start(int most) {
    return Bytes.string(bytes, 0, Math.min(length, most));
  }

  void append(byte[] more, int from, int count) {
    if (length + count > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.max(length + count, length + length / 2));
    }
    System.arraycopy(more, from, bytes, length, count);
    length += count;
  }

  void copy(long from, long to, Sieve other) {
    other.append(bytes, (int) (from - base), (int) (to - from));
  }

  void write(long from, long to, OutputStream out) throws IOException {
    edits.write(bytes, (int) (from - base), from, to, out);
  }

  /**
   * Finds every edit that starts before {@code cut}. The text ends there if nothing lies beyond.
   */
  void search(long cut) {
    int forgotten = (int) Math.max(searched - CONTEXT - base, 0);
    System.arraycopy(bytes, forgotten, bytes, 0, length - forgotten);
    length -= forgotten;
    base += forgotten;
    isForm |= searched == 0 && kind == Kind.BODY && FORM.matcher(start(CONTEXT)).matches();

    if (kind == Kind.WATCH_FILE) {
      learnWatched(cut);
    }
    if (deltas != null) {
      deltas.walk.accept(bytes, (int) (walked - base), length, base);
      deltas.search(cut, cut == end());
    }
    Decoded view = new Decoded(bytes, length);
    int from = (int) (searched - base);
    int to = (int) (cut - base);
    if (spots) {
      spot(view, from, to);
    }
    followPointers(cut);
    secrets.find(
        view,
        (start, end, marker, isBase64) -> {
          if (start >= from && start < to) {
            Bare.replace(view, start, end, marker, edits, base);
          }
        });
    // A value that is still being read is dropped as it goes by, and gets its marker at its end.
    long open = pointed == null ? cut : Math.max(pointed.openSince(), searched);
    if (open < cut) {
      edits.overrule(open, cut, "");
    }
    walked = end();
    searched = cut;
  }

  private void spot(Decoded view, int from, int to) {
    if (overrun >= 0) {
      int end = view.indexOf((int) (overrun - base));
      while (end < view.length && view.at(end) != '"') {
        end++;
      }
      edits.add(overrun, base + view.start(end), "");
      overrun = end == view.length ? end() : -1;
    }
    Spotter spotter = new Spotter(view, isMessage(), isForm, secrets, edits, base);
    spotter.search(view.indexOf(from), view.indexOf(to));
    if (spotter.ranOut && to < length) {
      overrun = end();
      secrets.forget();
    }
  }

  private void followPointers(long cut) {
    if (pointed != null) {
      pointed.walk.accept(bytes, (int) (walked - base), length, base);
      if (cut == end()) {
        pointed.walk.finish();
      }
    }
  }

  /**
   * A file whose secrets cannot be picked out, or not all be remembered, is replaced as a whole.
   */
  private void learnWatched(long cut) {
    String all = start(length);
    int from = base == 0 ? 0 : all.lastIndexOf('\n', CONTEXT) + 1;
    int to = cut == end() ? length : Math.max(all.lastIndexOf('\n'), (int) (cut - base));
    if (!WatchFiles.learn(all.substring(from, to), secrets)) {
      edits.add(
          searched,
          cut,
          Marker.of(Arrays.copyOfRange(bytes, (int) (searched - base), (int) (cut - base))));
    }
  }

  private boolean isMessage() {
    return kind == Kind.BODY || kind == Kind.ARGUMENTS;
  }
}
