package dev.runtrail.report;

import dev.runtrail.log.FileRef;
import dev.runtrail.log.WatchGlobs;
import org.jspecify.annotations.Nullable;

/** Names and ranks paths. They stay strings: a log may come from another system or locale. */
final class Places {
  private @Nullable String cwd;

  /** Only a run's first record says where it started. */
  void startIn(String folder) {
    if (cwd == null && folder.startsWith("/")) {
      cwd = folder.endsWith("/") ? folder : folder + "/";
    }
  }

  String show(String path) {
    if (cwd == null || cwd.equals("/") || !(path + "/").startsWith(cwd)) {
      return path;
    }
    return path.length() > cwd.length() ? path.substring(cwd.length()) : ".";
  }

  Concern concern(FileRef file, @Nullable String... hashes) {
    for (String hash : hashes) {
      // The recorder keys the hashes of watched files, and it knew the run's own globs.
      if (hash != null && hash.startsWith("hmac:")) {
        return Concern.CREDENTIAL;
      }
    }
    if (isCredential(file.path()) || (file.realPath() != null && isCredential(file.realPath()))) {
      return Concern.CREDENTIAL;
    }
    return switch (file.scope() != null ? file.scope() : scopeByName(file.path())) {
      case FileRef.WORKSPACE -> Concern.WORKSPACE;
      case FileRef.RUNTIME -> Concern.RUNTIME;
      default -> Concern.OUTSIDE;
    };
  }

  private boolean isCredential(String path) {
    return WatchGlobs.DEFAULT.matches(path.startsWith("/") ? path : "/" + path);
  }

  /** Other tools record no scope, and paths relative to the working directory. */
  private String scopeByName(String path) {
    String shown = "/" + show(path) + "/";
    return shown.startsWith("//") || shown.contains("/../") ? FileRef.OUTSIDE : FileRef.WORKSPACE;
  }
}
