package dev.runtrail.capture.file;

import dev.runtrail.capture.Options;
import dev.runtrail.log.FileRef;
import dev.runtrail.log.Glob;
import dev.runtrail.log.WatchGlobs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;

/** Resolves the host's paths, and judges them by where they really lead. */
public final class Places {
  private record End(Path real, boolean isFree) {}

  private static final int MOST_LINKS = 40;

  private final Path workspace;
  final Secrets secrets;
  private final RuntimeFiles runtime;

  /** Throws {@link IllegalArgumentException} with a message for the user. */
  public Places(Options options, RuntimeFiles runtime) {
    String given = options.workspace() == null ? "." : options.workspace();
    this.workspace = resolve(DiskPaths.ofOption(given));
    if (!Files.isDirectory(workspace)) {
      throw new IllegalArgumentException("the workspace " + given + " is not a folder");
    }
    List<String> globs = new ArrayList<>();
    for (String glob : options.watch()) {
      globs.add(anchored(glob));
    }
    this.secrets = new Secrets(new WatchGlobs(globs));
    this.runtime = runtime;
  }

  /** The file that the path leads to, for an open that only reads. */
  Place forReading(Path path) {
    return place(path, follow(path.toAbsolutePath(), MOST_LINKS), true);
  }

  Place forWriting(Path path) {
    return place(path, follow(path.toAbsolutePath(), MOST_LINKS), false);
  }

  /** The name itself, for operations that do not follow a link at the end of the path. */
  Place forName(Path path) {
    return place(path, new End(resolveFolder(path.toAbsolutePath()), false), false);
  }

  public Path workspace() {
    return workspace;
  }

  public static Path resolve(Path absolute) {
    return follow(absolute, MOST_LINKS).real;
  }

  /** Such files have no content that can be known beforehand. */
  public static boolean isOfKernel(String realPath) {
    return realPath.startsWith("/proc/") || realPath.startsWith("/sys/");
  }

  private Place place(Path given, End end, boolean reading) {
    Path real = end.real;
    Path normal = given.toAbsolutePath().normalize();
    String path = DiskPaths.text(normal);
    String realPath = real.equals(normal) ? null : DiskPaths.text(real);
    boolean secret =
        secrets.isNamedLikeOne(path)
            || (realPath != null && secrets.isNamedLikeOne(realPath))
            || secrets.isNamedLikeADraftOfOne(path)
            || secrets.cameTo(real);
    boolean jdk = reading && !secret && runtime.isOfJdk(given, real);
    String scope =
        jdk || (reading && !secret && runtime.isOnClassPath(real))
            ? FileRef.RUNTIME
            : real.startsWith(workspace) ? FileRef.WORKSPACE : FileRef.OUTSIDE;
    boolean ofKernel = isOfKernel(realPath == null ? path : realPath);
    return new Place(
        real,
        new FileRef(path, realPath, scope),
        secret,
        jdk ? Unhashed.JDK : ofKernel ? Unhashed.SPECIAL : null,
        end.isFree);
  }

  /** Like {@code realpath}, also for a file that does not exist yet or a link that dangles. */
  private static End follow(Path path, int linksLeft) {
    Path name = resolveFolder(path);
    BasicFileAttributes status = Posix.status(name);
    try {
      return status != null && status.isSymbolicLink() && linksLeft > 0
          ? follow(name.resolveSibling(Files.readSymbolicLink(name)), linksLeft - 1)
          : new End(name, status == null);
    } catch (IOException e) {
      return new End(name, false); // No longer a link.
    }
  }

  private static Path resolveFolder(Path path) {
    Path folder = path.getParent();
    Path name = path.getFileName();
    if (folder == null || name == null) {
      return path;
    }
    try {
      return folder.toRealPath().resolve(name).normalize();
    } catch (IOException e) {
      return path.normalize(); // Without its folder, the operation is going to fail.
    }
  }

  private String anchored(String glob) {
    if (glob.startsWith("~/")) {
      return Glob.quote(DiskPaths.text(resolve(DiskPaths.ofOption("~")))) + glob.substring(1);
    } else if (!glob.contains("/") || glob.startsWith("/") || glob.startsWith("**")) {
      return glob;
    }
    String root = workspace.getParent() == null ? "" : Glob.quote(DiskPaths.text(workspace));
    return root + "/" + (glob.startsWith("./") ? glob.substring(2) : glob);
  }
}
