package dev.runtrail.agent.replay;

import static java.util.Objects.requireNonNull;

import dev.runtrail.agent.hook.Surface;
import dev.runtrail.agent.replay.detour.Detour;
import dev.runtrail.agent.replay.detour.Detours;
import dev.runtrail.agent.replay.file.FileDetours;
import dev.runtrail.capture.Home;
import dev.runtrail.capture.Options;
import dev.runtrail.capture.file.DiskPaths;
import dev.runtrail.capture.file.Places;
import dev.runtrail.capture.file.Posix;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** The {@code replay} option. Once this has run, the recording sees what the host will see. */
public final class Containment {
  private Containment() {}

  /** An {@link IllegalArgumentException} has a message for the user. */
  public static void enter(
      Options options, Instrumentation instrumentation, List<Path> classPath, boolean late)
      throws IOException, ReflectiveOperationException {
    if (late) {
      throw new IllegalArgumentException("a JVM that is already running cannot replay");
    } else if (Posix.pathOf(0) == null) {
      throw new IllegalArgumentException("a replay needs Linux, with /proc");
    }
    Scratch scratch =
        new Scratch(Places.resolve(DiskPaths.ofOption(requireNonNull(options.replay()))));
    if (!DiskPaths.of(".").startsWith(scratch.lobby())) {
      throw new IllegalArgumentException("a replay must start inside " + scratch.lobby());
    }
    List<Path> pinned = Code.find(classPath, scratch);
    for (String file : Arrays.asList(options.hashKey(), options.policy())) {
      if (file != null) {
        pinned.add(DiskPaths.ofOption(file));
      }
    }
    Path logs = Places.resolve(DiskPaths.ofOption(Home.logDir(options.dir())));
    if (!logs.startsWith(scratch.folder()) || scratch.root().startsWith(logs)) {
      throw new IllegalArgumentException("a replay's log needs a folder in " + scratch.folder());
    }
    Path workspace = scratch.cwd().resolve(options.workspace() == null ? "" : options.workspace());

    List<Detour> table = FileDetours.table(scratch, workspace.normalize(), logs, pinned);
    table.addAll(NetworkDetours.table(scratch));
    table.addAll(new Resolver(scratch).table());
    table.addAll(Proxies.table());
    table.addAll(Trust.table(scratch));
    table.addAll(new ChildDetours(scratch).table());
    table.addAll(NativeDetours.table());
    Detours.install(instrumentation, table);
    FileDetours.moveTo(scratch);
  }

  /** Hooks that only a replay has. */
  public static List<Surface> surfaces() {
    return Proxies.surfaces();
  }
}
