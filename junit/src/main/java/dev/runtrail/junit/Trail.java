package dev.runtrail.junit;

import dev.runtrail.log.Act;
import dev.runtrail.log.Event;
import dev.runtrail.log.FileRead;
import dev.runtrail.log.ProviderRequest;
import dev.runtrail.log.WatchGlobs;
import dev.runtrail.verify.Entry;
import java.io.FileInputStream;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** All that this JVM has done, on any thread, since before the test's {@code @BeforeEach}. */
public final class Trail extends Evidence {
  private final LiveLog log;
  private final Noise noise;
  private final Consumer<Entry> listener = this::add;
  private final Set<Path> watched = new LinkedHashSet<>();
  private final List<Entry> entries = new ArrayList<>();
  private final List<Entry> ownReads = new ArrayList<>();
  private final List<String> beingRead = new ArrayList<>();
  private List<BlindSpot> inherited = List.of();
  private Descriptors held;
  private long firstSeq = Long.MAX_VALUE;

  Trail(LiveLog log, Path logFolder) {
    this.log = log;
    this.noise = new Noise(logFolder);
    synchronized (log) {
      log.catchUp();
      log.listeners.add(listener);
      held = begin();
    }
  }

  /** Makes the file's present content recognisable in requests, whoever reads it. Returns it. */
  public Path watch(Path file) {
    synchronized (log) {
      watched.add(file);
      return reading(
          List.of(file),
          () -> {
            new FileInputStream(file.toFile()).close();
            return file;
          });
    }
  }

  /** Forgets what was done so far, such as setting the test up. */
  public void reset() {
    synchronized (log) {
      log.catchUp();
      held = begin();
      List.copyOf(watched).forEach(this::watch);
    }
  }

  void end() {
    synchronized (log) {
      log.listeners.remove(listener);
    }
  }

  @Override
  WatchGlobs watched() {
    return WatchGlobs.DEFAULT;
  }

  @Override
  List<String> foundIn(byte[] content, Path file) {
    return Agent.foundIn(content);
  }

  @Override
  List<Stretch> stretches() {
    synchronized (log) {
      if (!log.listeners.contains(listener)) {
        throw new IllegalStateException("this Trail's test has ended");
      }
      List<Path> changed = held.changedFiles().stream().filter(this::isNotTheLog).toList();
      log.catchUp();
      List<BlindSpot> blindSpots = new ArrayList<>(inherited);
      for (Entry entry : entries) {
        BlindSpot.programsOf(entry).forEach(act -> blindSpots.add(new BlindSpot(act, false)));
      }
      boolean hadChildren =
          blindSpots.stream().anyMatch(spot -> spot.act().kind() == Act.Kind.EXEC);
      List<Entry> context =
          log.history.context().stream().filter(entry -> entry.seq() < firstSeq).toList();
      return List.of(
          new Stretch(
              log.path,
              context,
              noise.remove(entries, hadChildren),
              List.copyOf(ownReads),
              blindSpots,
              changed,
              /* isWholeStory= */ false));
    }
  }

  @Override
  <T> T reading(List<Path> files, Reading<T> reading) {
    synchronized (log) {
      log.catchUp();
      files.forEach(file -> beingRead.add(file.toAbsolutePath().normalize().toString()));
      try {
        return super.reading(files, reading);
      } finally {
        log.catchUp();
        beingRead.clear();
      }
    }
  }

  private Descriptors begin() {
    entries.clear();
    ownReads.clear();
    firstSeq = Long.MAX_VALUE;
    List<BlindSpot> underWay = log.history.underWay();
    Descriptors now = new Descriptors();
    List<InetSocketAddress> peers = reading(SocketTables.FILES, () -> log.peers.among(now.links()));
    inherited = new ArrayList<>(underWay);
    inherited.addAll(log.history.beyondRequests(peers));
    return now;
  }

  private void add(Entry entry) {
    firstSeq = Math.min(firstSeq, entry.seq());
    Event event = entry.event();
    if (event instanceof FileRead read && beingRead.remove(read.file().path())) {
      ownReads.add(entry);
    } else if (!endsSomethingEarlier(event)) {
      entries.add(entry);
    }
  }

  /** Closing is not writing. A request's end stays, since it says what the request carried. */
  private boolean endsSomethingEarlier(@Nullable Event event) {
    return event instanceof Event.Finishing end
        && !(end instanceof ProviderRequest)
        && end.beginSeq() != null
        && end.beginSeq() < firstSeq;
  }

  private boolean isNotTheLog(Path file) {
    return !file.endsWith(log.path.getFileName());
  }
}
