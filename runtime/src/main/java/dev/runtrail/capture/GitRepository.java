package dev.runtrail.capture;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.File;
import java.io.FileReader;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * A repository, found from its files without starting git.
 *
 * @param top the top of its work tree
 * @param own the folder with that tree's HEAD
 * @param shared the folder with the refs, hooks and configuration of all its work trees
 */
public record GitRepository(File top, File own, File shared) {
  private static final String LINKED = "gitdir: ";
  private static final String SYMBOLIC = "ref: ";

  /** Null outside a repository, or if its files cannot be read. */
  public static @Nullable GitRepository around(File folder) {
    try {
      for (File dir = folder; dir != null; dir = dir.getParentFile()) {
        File git = new File(dir, ".git");
        if (git.exists()) {
          String link = line(git, "");
          File own = link.startsWith(LINKED) ? resolve(dir, link.substring(LINKED.length())) : git;
          return new GitRepository(dir, own, resolve(own, line(new File(own, "commondir"), "")));
        }
      }
      return null;
    } catch (IOException e) {
      return null;
    }
  }

  /** The checked-out commit. Also null before the first one. */
  static @Nullable String headAround(File folder) {
    try {
      GitRepository repository = around(folder);
      return repository == null ? null : repository.head();
    } catch (IOException e) {
      return null;
    }
  }

  private @Nullable String head() throws IOException {
    String head = line(new File(own, "HEAD"), "");
    if (head.startsWith(SYMBOLIC)) {
      String ref = head.substring(SYMBOLIC.length());
      head = line(new File(shared, ref), "");
      if (head.isEmpty()) {
        String packed = line(new File(shared, "packed-refs"), " " + ref);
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
