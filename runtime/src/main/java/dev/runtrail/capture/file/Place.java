package dev.runtrail.capture.file;

import dev.runtrail.log.Begin;
import dev.runtrail.log.FileError;
import dev.runtrail.log.FileRef;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a path leads.
 *
 * @param secret whether the file's hashes are keyed
 * @param unhashed why the file is never hashed, if its place alone says so
 * @param wasFree whether it was seen, as the path was followed, that no file has the name
 */
record Place(Path real, FileRef ref, boolean secret, @Nullable Unhashed unhashed, boolean wasFree) {
  Place asSecret() {
    return new Place(real, ref, true, unhashed, wasFree);
  }

  Begin begin(String op, Snapshot before) {
    return new Begin(op, ref.path(), ref.realPath(), ref.scope(), before.hash(), List.of());
  }

  /** {@code failure} is null for a method that only returned false. */
  FileError error(@Nullable Long beginSeq, String op, @Nullable Throwable failure) {
    return new FileError(
        beginSeq, op, ref, failure == null ? null : UnixInternals.errorName(failure, real));
  }
}
