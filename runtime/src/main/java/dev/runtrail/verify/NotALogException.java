package dev.runtrail.verify;

import java.io.IOException;
import java.nio.file.Path;

/** A file that gets no verdict, because it is no log or one that this release cannot judge. */
public final class NotALogException extends IOException {
  NotALogException(Path file, String problem) {
    super(file + " " + problem);
  }
}
