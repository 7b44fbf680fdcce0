package dev.runtrail.capture;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.File;
import java.io.FileReader;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Finds the checked-out commit from the repository's files, without starting git. */
final class GitHead {
  private static final String LINKED = "gitdir: ";
  private static final String SYMBOLIC = "ref: ";

  private GitHead() {}

  /** Null outside a repository, before its first commit, or if its files cannot be read. */
  static @Nullable String of(File folder) {
    try {
      for (File dir = folder; dir != null; dir = dir.getParentFile()) {
        File git = new File(dir, ".git");
        if (git.exists()) {
          String link = line(git, "");
          return head(
              link.startsWith(LINKED) ? resolve(dir, link.substring(LINKED.length())) : git);
        }
      }
      return null;
    } catch (IOException e) {
      return null;
    }
  }

  private static @Nullable String head(File git) throws IOException {
    String head = line(new File(git, "HEAD"), "");
    if (head.startsWith(SYMBOLIC)) {
      String ref = head.substring(SYMBOLIC.length());
      File common = resolve(git, line(new File(git, "commondir"), ""));
      head = line(new File(common, ref), "");
      if (head.isEmpty()) {
        String packed = line(new File(common, "packed-refs"), " " + ref);
        head = packed.substring(0, Math.max(0, packed.indexOf(' ')));
      }
    }
    return isCommitId(head) ? head : null;
  }

  /** Anything else that a repository's files hold stays out of the log. */
  private static boolean isCommitId(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (Character.digit(text.charAt(i), 16) < 0) {
        return false;
      }
    }
    return text.length() == 40 || text.length() == 64;
  }

  private static File resolve(File base, String path) {
    return path.startsWith("/") ? new File(path) : new File(base, path);
  }

  /** The first line with this ending, or an empty string. */
  private static String line(File file, String ending) throws IOException {
    if (file.isFile()) {
      try (BufferedReader lines = new BufferedReader(new FileReader(file, UTF_8))) {
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
          if (line.endsWith(ending)) {
            return line.strip();
          }
        }
      }
    }
    return "";
  }
}
