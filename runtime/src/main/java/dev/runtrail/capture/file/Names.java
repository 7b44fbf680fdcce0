package dev.runtrail.capture.file;

import dev.runtrail.capture.Recorder;
import dev.runtrail.log.Act;
import dev.runtrail.log.FileRead;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Operations that add or remove a name in one call, with no descriptor for the host to close. */
public final class Names {
  private final Recorder recorder;
  private final FileGuard guard;
  private final Pendings pendings;
  private final Places places;
  private final Snapshots snapshots;
  private final OpenWrites writes;

  public Names(
      Recorder recorder,
      FileGuard guard,
      Pendings pendings,
      Places places,
      Snapshots snapshots,
      OpenWrites writes) {
    this.writes = writes;
    this.recorder = recorder;
    this.guard = guard;
    this.pendings = pendings;
    this.places = places;
    this.snapshots = snapshots;
  }

  public Attempt delete(Path path) throws IOException {
    Place place = places.forName(path);
    guard.delete(place);
    Pending delete = pendings.delete(place, snapshots.at(place, Detail.HASH));
    snapshots.letGo();
    return new Attempt(
        () -> {
          writes.unnamed(delete.change());
          delete.deleted(null);
        },
        delete::failed);
  }

  public Attempt createEmpty(Path path) throws IOException {
    Place place = places.forName(path);
    guard.create(place);
    return create(place, null);
  }

  /** A relative target is relative to the link's own folder. */
  public Attempt symbolicLink(Path link, Path target) throws IOException {
    Place place = places.forName(link);
    guard.symbolicLink(place);
    return create(place, DiskPaths.text(place.real().resolveSibling(target).normalize()));
  }

  public Attempt hardLink(Path link, Path existing) throws IOException {
    Place source = places.forName(existing);
    Place named = places.forName(link);
    guard.hardLink(source, named);
    learnRestricted(existing, source);
    Place target = targetOf(source, named);
    writes.linked(source, target);
    return create(target, source.ref().path());
  }

  public Attempt copy(Path from, Path to, boolean followLinks) throws IOException {
    Place source = followLinks ? places.forReading(from) : places.forName(from);
    Place named = places.forName(to);
    guard.copy(source, named);
    if (!followLinks) {
      learnRestricted(from, source);
    }
    Place target = targetOf(source, named);
    Snapshot content = snapshots.at(source, Detail.FINGERPRINTS);
    Snapshot replaced = snapshots.at(target, Detail.TEXT);
    if (content.isSameFileAs(replaced)) {
      return Attempt.NONE;
    }
    Pending write = pendings.write(target, replaced);
    return new Attempt(
        () -> {
          writes.unnamed(write.change());
          Change read = new Change(source, content);
          snapshots.record(read.read(), read, Snapshot.ABSENT);
          write.written(() -> snapshots.at(target, Detail.toCompareWith(replaced)), false);
        },
        failure -> {
          if (content.fileKey() == null || content.unhashed() == Unhashed.UNREADABLE) {
            recorder.record(source.error(null, FileRead.TYPE, failure));
          }
          replacingFailed(write, failure);
        });
  }

  public Attempt move(Path from, Path to) throws IOException {
    Place named = places.forName(from);
    Place renamed = places.forName(to);
    guard.move(named, renamed);
    learnRestricted(from, named);
    Place target = targetOf(named, renamed);
    Place source = target.secret() ? named.asSecret() : named;
    Snapshot replaced = snapshots.at(target, Detail.TEXT);
    Snapshot content = snapshots.at(source, Detail.toCompareWith(replaced));
    if (content.isSameFileAs(replaced)) {
      return Attempt.NONE;
    }
    Pending write = pendings.write(target, replaced);
    Pending delete = pendings.delete(source, content);
    Runnable record =
        () -> {
          write.named(() -> content, source.ref().path(), null);
          delete.deleted(target.ref().path());
        };
    snapshots.letGo();
    return new Attempt(
        () -> {
          if (content.unhashed() == Unhashed.DIRECTORY) {
            places.secrets.folderMoved(source.real(), target.real());
            pendings.own.folderMoved(source.real(), target.real());
          }
          writes.moved(source, write.change(), record);
        },
        failure -> {
          replacingFailed(write, failure);
          delete.failed(failure);
        });
  }

  private Attempt create(Place place, @Nullable String linkTo) throws IOException {
    Pending write = pendings.write(place, Snapshot.ABSENT);
    return new Attempt(
        () -> write.named(() -> snapshots.at(place, Detail.LINE_COUNT), null, linkTo),
        write::failed);
  }

  /** Under its new name, a file escapes {@code send} rules unless its content is known. */
  private void learnRestricted(Path given, Place source) {
    if (recorder.guard().judges(Act.Kind.SEND)) {
      FileTree.walk(
          source.real(),
          (path, status) -> {
            Place place = places.forReading(given.resolve(source.real().relativize(path)));
            if (snapshots.recognition.isRestricted(place.ref())) {
              snapshots.at(place, Detail.FINGERPRINTS, Keeping.NOTHING);
            }
            return guard.judgesUnder(Act.Kind.SEND, place);
          });
    }
  }

  /** A secret stays one under its new name. */
  private Place targetOf(Place source, Place target) {
    if (source.secret() && !target.secret()) {
      places.secrets.named(target.real());
      return target.asSecret();
    }
    return target;
  }

  /** The JDK removes the file to be replaced first, and does not bring it back. */
  private void replacingFailed(Pending write, @Nullable Throwable failure) {
    write.failed(failure);
    if (write.change().before().fileKey() != null && Posix.status(write.place().real()) == null) {
      pendings.own.deleted(write.place().real());
      snapshots.record(write.change().deleted(null, null), write.change(), Snapshot.ABSENT);
    }
  }
}
