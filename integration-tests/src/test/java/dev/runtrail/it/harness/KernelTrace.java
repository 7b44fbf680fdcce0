package dev.runtrail.it.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The opens, renames and removals that strace saw succeed in a workspace. An open is left out only
 * if the kernel then shows it to be of a folder: one that is listed, or the working folder, which
 * HotSpot holds in order to return to it.
 */
public final class KernelTrace {
  public enum Kind {
    READ,
    WRITE,
    DELETE
  }

  /** The path is relative to the workspace. */
  public record Access(Kind kind, String path) {}

  private static final String CALLS = "/^(open|creat$|rename|unlink|rmdir|getdents|fchdir)";
  private static final Pattern CALL = Pattern.compile("(\\w+)\\((\\d*)(.*)\\) += (\\d+).*");
  private static final Pattern OPERAND = Pattern.compile("(?:<([^>]*)>, )?\"([^\"]*)\"");

  private final Path workspace;
  private final List<Access> accesses = new ArrayList<>();
  private final Map<String, Access> readsByDescriptor = new HashMap<>();

  private KernelTrace(Path workspace) {
    this.workspace = workspace;
  }

  /** Each thread gets a file of its own in the folder, so that no call is split across lines. */
  public static List<String> launcher(Path folder) {
    return List.of(
        "strace",
        "-ff",
        "--seccomp-bpf",
        "-qq",
        "-y",
        "-z",
        "-e",
        "signal=none",
        "-e",
        "trace=" + CALLS,
        "-o",
        folder.resolve("thread").toString());
  }

  /** The traced processes must have stayed in the workspace. */
  public static List<Access> read(Path folder, Path workspace) throws IOException {
    List<Access> all = new ArrayList<>();
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.toList()) {
        KernelTrace thread = new KernelTrace(workspace);
        Files.readAllLines(file).forEach(thread::add);
        all.addAll(thread.accesses);
      }
    }
    all.removeIf(access -> Path.of(access.path).startsWith(".."));
    return all;
  }

  private void add(String line) {
    Matcher call = CALL.matcher(line);
    if (!call.matches()) {
      throw new AssertionError("strace wrote something unknown: " + line);
    }
    List<String> paths = paths(call.group(3));
    switch (call.group(1)) {
      case "open", "openat", "openat2", "creat" -> open(paths.get(0), line, call.group(4));
      case "rename", "renameat", "renameat2" -> {
        accesses.add(new Access(Kind.DELETE, paths.get(0)));
        accesses.add(new Access(Kind.WRITE, paths.get(1)));
      }
      case "unlink", "unlinkat", "rmdir" -> accesses.add(new Access(Kind.DELETE, paths.get(0)));
      case "getdents64", "fchdir" -> accesses.remove(readsByDescriptor.remove(call.group(2)));
      default -> throw new AssertionError("an unexpected call: " + line);
    }
  }

  private void open(String path, String line, String descriptor) {
    readsByDescriptor.remove(descriptor);
    if (line.contains("O_RDONLY")) {
      Access read = new Access(Kind.READ, path);
      accesses.add(read);
      readsByDescriptor.put(descriptor, read);
      return;
    }
    if (line.contains("O_RDWR")) {
      accesses.add(new Access(Kind.READ, path));
    }
    accesses.add(new Access(Kind.WRITE, path));
  }

  private List<String> paths(String arguments) {
    return OPERAND
        .matcher(arguments)
        .results()
        .map(it -> (it.group(1) == null ? workspace : Path.of(it.group(1))).resolve(it.group(2)))
        .map(path -> workspace.relativize(path.normalize()).toString())
        .toList();
  }
}
