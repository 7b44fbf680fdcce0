package dev.runtrail.capture.file;

import java.util.Locale;

/** Why a file has no hash. */
enum Unhashed {
  SPECIAL,
  DIRECTORY,
  TOO_LARGE,
  UNREADABLE,
  JDK;

  final String text = name().toLowerCase(Locale.ROOT);
}
