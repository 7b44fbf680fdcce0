package dev.runtrail.agent.replay.file;

import static java.util.Objects.requireNonNull;

import dev.runtrail.agent.replay.Scratch;
import dev.runtrail.agent.replay.detour.Detour;
import dev.runtrail.capture.Home;
import dev.runtrail.capture.Members;
import dev.runtrail.capture.file.DiskPaths;
import java.io.File;
import java.lang.reflect.Field;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Every route from Java to a file. */
public final class FileDetours {
  private FileDetours() {}

  /** {@code code} is what must never come from the scratch copy. */
  public static List<Detour> table(Scratch scratch, Path workspace, Path logs, List<Path> code)
      throws ClassNotFoundException {
    View view = new View(scratch, workspace, logs, code);
    List<Detour> table = new ArrayList<>(new JavaIoDetours(view).table());
    table.addAll(new NioDetours(view).table());
    table.addAll(new DescriptorDetours(view).table());
    table.addAll(new UnixSocketDetours(view).table());
    SystemCalls.requireAllKnown(table);
    return table;
  }

  /** Changes each place where the JDK, or Runtrail, has noted the working folder. */
  public static void moveTo(Scratch scratch) {
    Path cwd = scratch.cwd();
    System.setProperty("user.dir", cwd.toString());
    // The log has $HOME. A user.home that differs from it was chosen, and stays.
    if (Home.path().equals(System.getProperty("user.home"))) {
      System.setProperty("user.home", scratch.home());
    }
    for (Field field : File.class.getDeclaredFields()) {
      if (field.getType().getName().equals("java.io.FileSystem")) {
        Object files = requireNonNull(Members.find(File.class, null, field.getName()));
        Members.set(files, "userDir", cwd.toString());
      }
    }
    Members.set(cwd.getFileSystem(), "defaultDirectory", DiskPaths.bytes(cwd));
    DiskPaths.moveTo(cwd, scratch.root());
  }
}
