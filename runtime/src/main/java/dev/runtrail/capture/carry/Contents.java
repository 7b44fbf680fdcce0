package dev.runtrail.capture.carry;

import dev.runtrail.capture.errand.Errands;
import dev.runtrail.capture.errand.Lane;
import dev.runtrail.log.Carried;
import dev.runtrail.log.FileRef;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a run can recognise again of the files that it has read. Only hashes are kept. */
public final class Contents {
  private static final long MOST_MEMORY = 64 << 20;

  final FileIndex files;
  final ShortTexts shortTexts;

  private final Labels labels = new Labels();
  private final Sources sources = new Sources(labels);
  private final long startMillis = System.currentTimeMillis();
  private final Errands errands;
  private final Lane arrivals;
  private volatile @Nullable Runnable refresh;

  public Contents(Errands errands) {
    this(errands, Math.min(MOST_MEMORY, Runtime.getRuntime().maxMemory() / 16));
  }

  Contents(Errands errands, long memory) {
    this.errands = errands;
    this.arrivals = errands.newLane();
    this.files = new FileIndex(memory - memory / 4, sources, labels);
    this.shortTexts = new ShortTexts(memory / 4, labels);
  }

  /**
   * To be called before {@link #learn}. A file is restricted if a {@code send} rule could stop it.
   */
  public void label(FileRef file, boolean isRestricted) {
    labels.put(file, isRestricted);
  }

  /** Says that some restricted file could not be learnt. */
  public void missRestricted() {
    labels.lostRestricted = true;
  }

  public boolean mayMissRestricted() {
    arrivals.catchUp();
    return labels.lostRestricted;
  }

  /** Null if the file is known with this content already. */
  public @Nullable Learning learn(
      String path, String hash, long size, boolean isWatched, long modifiedMillis) {
    if (size == 0 || sources.isLatest(path, hash)) {
      return null;
    }
    Version version = new Version(path, hash, size, isWatched, modifiedMillis >= startMillis);
    return new Learning(this, version, labels.isRestricted(path), errands.hasRoomFor(size));
  }

  /** The lane goes first: another thread that finds the file known may send it at once. */
  void enqueue(Version version, long heldBytes, Runnable indexing) {
    if (labels.isRestricted(version.path())) {
      // A stack overflow can drop an errand with no trace, and a policy depends on this one.
      arrivals.catchUp();
      index(version, indexing);
    } else {
      arrivals.add(heldBytes, () -> index(version, indexing));
    }
    sources.noteRead(version.path(), version.hash());
  }

  private void index(Version version, Runnable indexing) {
    try {
      indexing.run();
    } catch (RuntimeException | Error e) {
      labels.lost(version.path());
      sources.doubt(version.path());
      throw e;
    }
  }

  public boolean knowsSecrets() {
    return !shortTexts.secrets.isEmpty();
  }

  public boolean holdsSecret(byte[] text) {
    return !shortTexts.secrets.foundIn(text).isEmpty();
  }

  /** Sets what learns, before each search, the files that the JVM need not have read. */
  public void refreshWith(Runnable learner) {
    refresh = learner;
  }

  /** Also while no file is known: a streamed body may come from the first one. */
  public RequestSearch search() {
    if (refresh != null) {
      refresh.run();
    }
    arrivals.catchUp();
    return new RequestSearch(files, shortTexts, labels, arrivals);
  }

  /** The files that a request with this body would be found to carry. */
  public List<Carried> foundIn(byte[] body) {
    RequestSearch search = search();
    search.accept(body, 0, body.length);
    return search.finish();
  }

  /** Whether the bound on memory has been reached, so that a search may miss a file. */
  public boolean forgotSome() {
    arrivals.catchUp();
    return files.forgotSome() || shortTexts.forgotSome();
  }
}
