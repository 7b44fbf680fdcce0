package dev.runtrail.capture.file;

import dev.runtrail.capture.bundle.Draft;
import dev.runtrail.capture.bundle.Store;
import dev.runtrail.capture.guard.Guard;
import dev.runtrail.capture.guard.Rule;
import dev.runtrail.capture.redact.Redactor.Kind;
import dev.runtrail.log.Act;
import dev.runtrail.log.Event;
import dev.runtrail.log.FileError;
import dev.runtrail.log.FileRead;
import dev.runtrail.log.FileRef;
import dev.runtrail.log.Hasher;
import dev.runtrail.log.Payloads;
import dev.runtrail.log.Role;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Puts files' content in the bundle, and says which payloads a file's record names. */
final class KeptFiles {
  /** Below this, a file that grows is simply stored again. */
  private static final int LARGE = 16 << 10;

  private static final int LARGEST_LEARNT = 1 << 20;

  private final Store store;
  private final Guard guard;

  /** The files whose latest record has only what was appended. */
  private final Map<Path, Kept> growing = new ConcurrentHashMap<>();

  KeptFiles(Store store, Guard guard) {
    this.store = store;
    this.guard = guard;
  }

  /** The host can read its bundle, so a file that it may not read stays out unless it just did. */
  boolean wants(Place place, Keeping keeping, boolean isRead) {
    if (!keeping.isWanted() || FileRef.RUNTIME.equals(place.ref().scope())) {
      return false;
    } else if (isRead
        || guard.foresee(Act.onFile(Act.Kind.READ, place.ref())) == Rule.Action.ALLOW) {
      return true;
    }
    store.leftOut("a file that the policy keeps from being read");
    return false;
  }

  void tooLarge() {
    store.leftOut("a file that is too large to hash");
  }

  void learnSecrets(Pieces pieces) throws IOException {
    store.redactor().learnFromWatchFile(pieces.start(LARGEST_LEARNT));
  }

  /** {@code small} has been given the bytes that were hashed, which spares a second pass. */
  @Nullable Kept keep(
      Place place, Keeping keeping, Pieces pieces, Hashed hashed, @Nullable Draft small)
      throws IOException {
    String realHash = hashed.plain();
    int size = hashed.bytes();
    Kept latest = growing.get(place.real());
    if (keeping.beginsWrite() && latest != null && latest.realHash.equals(realHash)) {
      return latest;
    }
    String name = small != null ? small.finish() : store.find(kind(place), realHash);
    if (name == null && small == null) {
      Kept before = keeping.before();
      if (before != null && mayHaveGrown(place, before, size)) {
        name = tail(pieces, before, realHash);
        if (name != null) {
          return new Kept(realHash, size, name, before);
        }
      }
      name = whole(kind(place), pieces, realHash);
    }
    return name == null ? null : new Kept(realHash, size, name, null);
  }

  /** Null for a file that is large, and so is only read again if its content is new. */
  @Nullable Draft draftIfSmall(Place place, int size) {
    return size <= LARGE ? store.draft(kind(place)) : null;
  }

  Payloads of(Event event, Change change, Snapshot after) {
    Kept before = change.before().kept();
    Path path = change.place().real();
    if (event instanceof FileError) {
      return Payloads.NONE;
    }
    Kept latest = growing.remove(path);
    if (event instanceof FileRead) {
      return Payloads.NONE.with(Role.CONTENT, whole(before));
    }
    Kept now = after.kept();
    if (now == null || now.base == null || !now.base.equals(before)) {
      return Payloads.NONE.with(Role.BEFORE, whole(before)).with(Role.CONTENT, whole(now));
    }
    growing.put(path, now);
    return Payloads.NONE
        .with(Role.BEFORE, now.base.equals(latest) ? null : whole(before))
        .with(Role.APPENDED, now.name);
  }

  private @Nullable String whole(@Nullable Kept kept) {
    return kept == null ? null : kept.base == null ? kept.name : store.join(kept.pieces());
  }

  private static boolean mayHaveGrown(Place place, Kept before, int size) {
    return !place.secret() && before.bytes >= LARGE && size >= before.bytes;
  }

  /** Null unless the file still starts with all that it held. */
  private @Nullable String tail(Pieces pieces, Kept before, String realHash) throws IOException {
    Tail tail = new Tail(before, store.draft(Kind.OTHER));
    try {
      pieces.read(tail);
      return tail.completes(realHash) && !tail.splitsSecret(store) ? tail.draft.finish() : null;
    } finally {
      tail.draft.discard();
    }
  }

  private @Nullable String whole(Kind kind, Pieces pieces, String realHash) throws IOException {
    Draft draft = store.draft(kind);
    Hasher again = Hasher.plain();
    try {
      pieces.read(
          (piece, length) -> {
            again.update(piece, 0, length);
            draft.accept(piece, 0, length);
            return true;
          });
      if (!again.finish().equals(realHash)) {
        store.leftOut("a file that changed while it was being stored");
        return null;
      }
      String name = draft.finish();
      if (name != null) {
        store.remember(kind, realHash, name);
      }
      return name;
    } finally {
      draft.discard();
    }
  }

  private static Kind kind(Place place) {
    return place.secret() ? Kind.WATCH_FILE : Kind.OTHER;
  }
}
