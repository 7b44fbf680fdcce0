package dev.runtrail.capture.file;

import dev.runtrail.capture.Recorder;
import dev.runtrail.capture.carry.Contents;
import dev.runtrail.capture.carry.Learning;
import dev.runtrail.capture.guard.Guard;
import dev.runtrail.capture.guard.Rule;
import dev.runtrail.log.Act;
import dev.runtrail.log.FileRef;
import java.io.IOException;
import java.nio.file.attribute.BasicFileAttributes;

/** Chooses the files whose content must be recognised in requests, and has it learnt. */
final class Recognition {
  private final Guard guard;
  private final Contents contents;
  private final Secrets secrets;

  Recognition(Recorder recorder, Secrets secrets) {
    this.guard = recorder.guard();
    this.contents = recorder.contents();
    this.secrets = secrets;
  }

  /** Whether a {@code send} rule could stop the file. */
  boolean isRestricted(FileRef file) {
    return guard.judges(Act.Kind.SEND)
        && !FileRef.RUNTIME.equals(file.scope())
        && guard.foresee(Act.onFile(Act.Kind.SEND, file)) != Rule.Action.ALLOW;
  }

  boolean wants(Place place, Detail detail) {
    String scope = place.ref().scope();
    return detail == Detail.FINGERPRINTS
        ? !FileRef.RUNTIME.equals(scope)
        : isRestricted(place.ref())
            || (place.secret()
                && FileRef.WORKSPACE.equals(scope)
                && secrets.isNamedLikeOne(place.ref().path()));
  }

  /** A second pass, since only the hash tells whether the content is known already. */
  void learn(Place place, Pieces pieces, BasicFileAttributes status, String hash)
      throws IOException {
    FileRef file = lastingName(place.ref());
    contents.label(file, isRestricted(file));
    long modified = status.lastModifiedTime().toMillis();
    Learning learning = contents.learn(file.path(), hash, pieces.size, place.secret(), modified);
    if (learning != null) {
      pieces.read(learning::accept);
      learning.finish();
    }
  }

  void tooLarge(Place place) {
    if (isRestricted(place.ref())) {
      contents.missRestricted();
    }
  }

  /** A link that only its target restricts may lead elsewhere by the time of a request. */
  private FileRef lastingName(FileRef file) {
    String real = file.realPath();
    return real != null && isRestricted(file) && !isRestricted(new FileRef(file.path(), null, null))
        ? new FileRef(real, null, file.scope())
        : file;
  }
}
