package dev.runtrail.capture.file;

import dev.runtrail.log.FileRef;
import dev.runtrail.log.Payloads;
import dev.runtrail.log.Role;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Reads files that the host has not opened, with no record and with its locks left in place. */
public final class QuietReader {
  /** Without a hash, {@code unhashed} says why. */
  public record Digest(@Nullable String hash, @Nullable String unhashed, Payloads payloads) {}

  private final Places places;
  private final Snapshots snapshots;

  public QuietReader(Places places, Snapshots snapshots) {
    this.places = places;
    this.snapshots = snapshots;
  }

  public boolean isWatched(String path) {
    return places.secrets.isNamedLikeOne(path);
  }

  /** Whether a {@code send} rule could stop a file of this name. */
  public boolean isRestricted(String path) {
    return snapshots.recognition.isRestricted(new FileRef(path, null, null));
  }

  /** Whether a secret came here under another name, by a link, a copy or a move. */
  public boolean holdsSecret(Path real) {
    return places.secrets.cameTo(real);
  }

  /** Null if there is no such file, or only through a link to a folder. */
  public @Nullable Digest digest(Path path) {
    Place place = places.forName(path);
    Snapshot content =
        place.real().equals(path) ? snapshots.at(place, Detail.HASH) : Snapshot.ABSENT;
    Kept kept = content.kept();
    Payloads payloads = Payloads.NONE.with(Role.CONTENT, kept == null ? null : kept.name);
    return content.fileKey() == null
        ? null
        : new Digest(content.hash(), content.whyUnhashed(), payloads);
  }

  /** Null unless it is a text file of moderate size. */
  public byte @Nullable [] text(Path path) {
    return snapshots.at(places.forName(path), Detail.TEXT, Keeping.NOTHING).text();
  }

  /** Shows a bundle's redactor the file, if its name is a watched one. */
  public void learnSecrets(String name) {
    Path path = DiskPaths.of(name);
    if (isWatched(DiskPaths.text(path.normalize()))) {
      snapshots.at(places.forReading(path), Detail.HASH, Keeping.NOTHING);
    }
  }

  /** For a watched or restricted name. Makes the file's content recognisable in requests. */
  public void learn(Path path) {
    Place place = places.forReading(path);
    if (place.secret() && !place.real().equals(path)) {
      places.secrets.named(place.real());
    }
    snapshots.at(place, Detail.FINGERPRINTS, Keeping.NOTHING);
  }
}
