package dev.runtrail.provider;

import static java.util.Objects.requireNonNull;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Picks a few members out of a series of JSON documents, in one pass and in constant memory. It
 * checks only the structure on the way to them, and allows a comma before a closing bracket.
 */
final class JsonScanner implements ByteSink {
  private enum Next {
    VALUE,
    NAME,
    COLON,
    COMMA,
    /** The document is malformed. */
    NOTHING
  }

  /** An object or array that is open. Its place is null if nothing in it is wanted. */
  private record Level(@Nullable Pointers place, boolean isArray, @Nullable Level outer) {}

  private final Pointers root;
  private final Found found;
  private final Consumer<String> objectEnded;
  private final Runnable documentEnded;
  private final Scalar scalar = new Scalar();
  private Next next = Next.VALUE;
  private boolean inScalar;
  private @Nullable Skipper skipper;
  private @Nullable Level open;

  /** The place of the value that is next, or null if it is not wanted. */
  private @Nullable Pointers place;

  JsonScanner(Pointers root, Found found, Consumer<String> objectEnded, Runnable documentEnded) {
    this.root = root;
    this.found = found;
    this.objectEnded = objectEnded;
    this.documentEnded = documentEnded;
  }

  @Override
  public void accept(byte[] bytes, int from, int to) {
    for (int at = from; at < to && next != Next.NOTHING; ) {
      if (skipper != null) {
        at = skipper.skip(bytes, at, to);
        skipper = at < to ? null : skipper;
      } else if (inScalar) {
        at = scalar.read(bytes, at, to);
        at += at < to ? endScalar() : 0;
      } else {
        at += take(bytes[at]);
      }
    }
  }

  /** Says that a document has ended, so that a bad one does not spoil those after it. */
  void endDocument() {
    skipper = null;
    inScalar = false;
    while (open != null) {
      close(open, false);
    }
    next = Next.VALUE;
  }

  /** Returns how many bytes it has used. */
  private int take(byte b) {
    Level level = open;
    if (b == ' ' || b == '\n' || b == '\r' || b == '\t') {
      return 1;
    } else if (level == null) {
      takeOutsideDocuments(b);
    } else if (b == (level.isArray ? ']' : '}') && (next == Next.COMMA || next == first(level))) {
      close(level, true);
    } else if (b == ',' && next == Next.COMMA) {
      beginMember(level);
    } else if (b == ':' && next == Next.COLON) {
      next = Next.VALUE;
    } else if ((b == '{' || b == '[') && next == Next.VALUE) {
      open(b == '[');
    } else if (b == '"' ? (next == Next.NAME || next == Next.VALUE) : startsWord(b)) {
      inScalar = true;
      scalar.begin(b == '"');
      return b == '"' ? 1 : 0;
    } else {
      next = Next.NOTHING;
    }
    return 1;
  }

  private void takeOutsideDocuments(byte b) {
    boolean isByteOrderMark = b == (byte) 0xef || b == (byte) 0xbb || b == (byte) 0xbf;
    if (b == '{' || b == '[') {
      place = root;
      open(b == '[');
    } else if (!isByteOrderMark) {
      next = Next.NOTHING;
    }
  }

  private boolean startsWord(byte b) {
    return next == Next.VALUE && Scalar.isInWord(b);
  }

  /** Returns how many more bytes it has used. */
  private int endScalar() {
    inScalar = false;
    if (next == Next.NAME) {
      String name = scalar.text();
      place = name == null ? null : child(requireNonNull(open), name);
      next = Next.COLON;
    } else {
      String pointer = place == null ? null : place.pointer();
      if (pointer != null) {
        found.put(pointer, scalar.value());
      }
      next = scalar.isEndless() ? Next.NOTHING : Next.COMMA;
    }
    return scalar.isString() ? 1 : 0;
  }

  private void open(boolean isArray) {
    Pointers wanted = (place == null || place.isLeaf()) ? null : place;
    String pointer = place == null ? null : place.pointer();
    if (pointer != null) {
      found.put(pointer, null);
      if (wanted != null && wanted.isObject()) {
        found.open(pointer);
      }
    }
    skipper = wanted == null ? new Skipper() : null;
    open = new Level(wanted, isArray, open);
    beginMember(open);
  }

  private void beginMember(Level level) {
    place = level.isArray ? child(level, Pointers.ANY_INDEX) : null;
    next = first(level);
  }

  private void close(Level level, boolean whole) {
    open = level.outer;
    next = Next.COMMA;
    String object = (level.place != null && level.place.isObject()) ? level.place.pointer() : null;
    if (object != null) {
      found.close(object, whole);
      objectEnded.accept(object);
    } else if (whole && open == null) {
      documentEnded.run();
    }
  }

  private static Next first(Level level) {
    return level.isArray ? Next.VALUE : Next.NAME;
  }

  private static @Nullable Pointers child(Level level, String name) {
    return level.place == null ? null : level.place.child(name);
  }
}
