package dev.runtrail.cli;

import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;

/** Ends a command with one line on stderr. */
final class Failure extends RuntimeException {
  static final int EXIT_CODE = 2;

  Failure(String message) {
    super(message);
  }

  /** The cause in words; the JDK's file exceptions carry only a path. */
  static String describe(Throwable thrown) {
    String message = thrown.getMessage();
    if (thrown instanceof NoSuchFileException) {
      return message + ": no such file or folder";
    } else if (thrown instanceof AccessDeniedException) {
      return message + ": permission denied";
    } else if (thrown instanceof NotDirectoryException
        || thrown instanceof FileAlreadyExistsException) {
      return message + ": not a folder";
    } else if (thrown instanceof InvalidPathException invalid) {
      return invalid.getInput() + ": not a file name in this locale (try LC_ALL=C.UTF-8)";
    }
    return message == null ? thrown.toString() : message;
  }
}
