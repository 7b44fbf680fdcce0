package dev.runtrail.export.ocsf;

import static dev.runtrail.export.ocsf.OcsfClass.FILE;
import static dev.runtrail.log.Hasher.KEYED;

import dev.runtrail.log.Begin;
import dev.runtrail.log.FileDelete;
import dev.runtrail.log.FileError;
import dev.runtrail.log.FileRead;
import dev.runtrail.log.FileWrite;
import dev.runtrail.log.JsonObject;
import dev.runtrail.log.WorkspaceChange;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** File System Activity. */
final class FileEvents {
  private static final Activity UNKNOWN = FILE.activity(0, "Unknown");
  private static final Activity CREATE = FILE.activity(1, "Create");
  private static final Activity READ = FILE.activity(2, "Read");
  private static final Activity UPDATE = FILE.activity(3, "Update");
  private static final Activity DELETE = FILE.activity(4, "Delete");
  private static final Activity RENAME = FILE.activity(5, "Rename");
  private static final Activity BEGIN_WRITE = FILE.activity(OcsfClass.OTHER, "Begin Write");
  private static final Activity BEGIN_DELETE = FILE.activity(OcsfClass.OTHER, "Begin Delete");
  private static final JsonObject SHA_256 = algorithm(3, "SHA-256");
  private static final JsonObject HMAC = algorithm(OcsfClass.OTHER, "HMAC-SHA-256");

  private FileEvents() {}

  static Draft of(FileRead read) {
    JsonObject file = file(read.file().path(), read.sha256(), read.unhashed());
    return READ.draft().put("file", file.put("size", read.bytes())).succeeded(true);
  }

  static Draft of(FileWrite write) {
    String path = write.file().path();
    JsonObject after = file(path, write.afterHash(), write.unhashed());
    // Only a log that has no "created" says by a missing hash alone that a file is new.
    if (write.created() || (write.beforeHash() == null && write.file().scope() == null)) {
      return CREATE.draft().put("file", after).succeeded(true);
    }
    return UPDATE
        .draft()
        .put("file", file(path, write.beforeHash(), write.unhashed()))
        .put("file_result", after)
        .succeeded(true);
  }

  static Draft of(FileDelete delete) {
    String to = delete.movedTo();
    Draft draft =
        to == null
            ? DELETE.draft()
            : RENAME.draft().put("file_result", file(to, delete.beforeHash(), delete.unhashed()));
    return draft
        .put("file", file(delete.file().path(), delete.beforeHash(), delete.unhashed()))
        .succeeded(true);
  }

  static Draft of(FileError error) {
    return activity(error.op())
        .put("file", file(error.file().path(), null, null))
        .succeeded(false)
        .put("status_detail", error.error());
  }

  static Draft of(WorkspaceChange change) {
    Draft draft =
        switch (change.change()) {
          case WorkspaceChange.CREATED -> CREATE.draft();
          case WorkspaceChange.DELETED -> DELETE.draft();
          default -> UPDATE.draft();
        };
    return draft
        .put("file", file(change.path(), change.afterHash(), change.unhashed()))
        .succeeded(true)
        .by(new JsonObject().put("app_name", "a child or another program"));
  }

  static Draft of(Begin begin) {
    return (begin.op().equals(FileDelete.TYPE) ? BEGIN_DELETE : BEGIN_WRITE)
        .draft()
        .put("file", file(begin.target(), begin.beforeHash(), null))
        .pending();
  }

  private static Draft activity(String op) {
    return switch (op) {
      case FileRead.TYPE -> READ.draft();
      case FileWrite.TYPE -> UPDATE.draft();
      case FileDelete.TYPE -> DELETE.draft();
      default -> UNKNOWN.draft();
    };
  }

  private static JsonObject file(String path, @Nullable String hash, @Nullable String unhashed) {
    int type = "directory".equals(unhashed) ? 2 : hash != null ? 1 : 0;
    return Draft.named(Draft.lastName(path))
        .put("path", path)
        .put("type_id", type)
        .put("hashes", hash == null ? null : List.of(fingerprint(hash)));
  }

  /** A keyed hash must not pass for a SHA-256, which a SIEM would look up. */
  private static JsonObject fingerprint(String hash) {
    boolean isKeyed = hash.startsWith(KEYED);
    return new JsonObject()
        .putAll(isKeyed ? HMAC : SHA_256)
        .put("value", isKeyed ? hash.substring(KEYED.length()) : hash);
  }

  private static JsonObject algorithm(int id, String name) {
    return new JsonObject().put("algorithm_id", id).put("algorithm", name);
  }
}
