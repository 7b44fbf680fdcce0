package dev.runtrail.agent.replay.file;

import static java.util.Objects.requireNonNull;

import dev.runtrail.agent.replay.detour.Detour;
import dev.runtrail.agent.replay.detour.Invocation;
import dev.runtrail.capture.Members;
import dev.runtrail.capture.file.DiskPaths;
import java.io.File;
import java.io.FileNotFoundException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code File}, the streams and preferences, whose native code takes a path as a string. */
final class JavaIoDetours {
  private static final String PREFERENCES = "java.util.prefs.FileSystemPreferences";
  private static final int READ_WRITE_MODE = 2;
  private static final int HIDDEN = 8;

  private final View view;

  JavaIoDetours(View view) {
    this.view = view;
  }

  List<Detour> table() {
    Detour.Handler read = call -> map(call, 0, Use.READ, true).proceed();
    Detour.Handler change = call -> map(call, 0, Use.CHANGE, true).proceed();
    Detour.Handler create = call -> map(call, 0, Use.CHANGE, false).proceed();
    return List.of(
        stream("java.io.FileInputStream", call -> open(call, Use.READ)),
        stream("java.io.FileOutputStream", call -> open(call, Use.WRITE)),
        stream("java.io.RandomAccessFile", this::randomAccess),
        ofFile("hasBooleanAttributes", this::attributes),
        ofFile("checkAccess", read),
        ofFile("getLastModifiedTime", read),
        ofFile("getLength", read),
        ofFile("getSpace", read),
        ofFile("getNameMax", read),
        ofFile("list", this::list),
        ofFile("canonicalize", this::canonical),
        ofFile("setPermission", change),
        ofFile("setLastModifiedTime", change),
        ofFile("setReadOnly", change),
        ofFile("createFileExclusively", create),
        ofFile("createDirectory", create),
        ofFile("delete", call -> map(call, 0, Use.REMOVE, false).proceed()),
        ofFile(
            "rename", call -> map(map(call, 0, Use.MOVE, false), 1, Use.REMOVE, false).proceed()),
        Detour.of(PREFERENCES, List.of("chmod", "lockFile0"), Disk.direct(change)).optional());
  }

  private static Detour stream(String type, Detour.Handler handler) {
    return Detour.of(type, "open0", Disk.direct(handler));
  }

  private static Detour ofFile(String method, Detour.Handler handler) {
    return Detour.of("java.io.FileSystem", method, Disk.direct(handler)).from("java.io.File");
  }

  private @Nullable Object randomAccess(Invocation call) throws Throwable {
    return open(
        call, (call.argument(1, Integer.class) & READ_WRITE_MODE) == 0 ? Use.READ : Use.WRITE);
  }

  private @Nullable Object open(Invocation call, Use use) throws Throwable {
    String given = name(call, 0);
    try {
      return map(call, 0, use, true).proceed();
    } catch (FileNotFoundException e) {
      String message = String.valueOf(e.getMessage());
      throw new FileNotFoundException(given + message.substring(message.lastIndexOf(" (")));
    }
  }

  /** Whether a file is hidden goes by the name that was given. */
  private @Nullable Object attributes(Invocation call) throws Throwable {
    boolean asksIfHidden = call.argument(1, Integer.class) == HIDDEN;
    return asksIfHidden ? call.proceed() : map(call, 0, Use.READ, true).proceed();
  }

  private @Nullable Object list(Invocation call) throws Throwable {
    String given = name(call, 0);
    if (!(map(call, 0, Use.READ, true).proceed() instanceof String[] listed)) {
      return null;
    }
    List<String> names = new ArrayList<>(List.of(listed));
    for (String name : view.namesBeneath(view.actual(raw(given), Use.READ, true))) {
      names.add(text(name));
    }
    return names.toArray(new String[0]);
  }

  private @Nullable Object canonical(Invocation call) throws Throwable {
    String given = raw(name(call, 0));
    return view.isPinned(given)
        ? map(call, 0, Use.READ, true).proceed()
        : text(view.canonical(given));
  }

  /** The empty name stays: it means no file or, from Java 25, the copy of the working folder. */
  private Invocation map(Invocation call, int index, Use use, boolean follow) {
    String given = name(call, index);
    String actual = given.isEmpty() ? "" : text(view.actual(raw(given), use, follow));
    return call.with(
        index, call.argument(index, Object.class) instanceof File ? new File(actual) : actual);
  }

  /** The field is what the JDK uses; a getter can be overridden. */
  private static String name(Invocation call, int index) {
    Object file = call.argument(index, Object.class);
    return (String)
        (file instanceof File ? requireNonNull(Members.find(File.class, file, "path")) : file);
  }

  private static String raw(String name) {
    return Disk.text(name.getBytes(DiskPaths.NAMES));
  }

  private static String text(String raw) {
    return new String(Disk.bytes(raw), DiskPaths.NAMES);
  }
}
