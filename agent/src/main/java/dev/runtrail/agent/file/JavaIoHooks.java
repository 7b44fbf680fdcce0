package dev.runtrail.agent.file;

import static java.util.Objects.requireNonNull;

import dev.runtrail.agent.hook.Call;
import dev.runtrail.agent.hook.Hook;
import dev.runtrail.agent.hook.Surface;
import dev.runtrail.capture.Members;
import dev.runtrail.capture.file.Access;
import dev.runtrail.capture.file.Attempt;
import dev.runtrail.capture.file.DiskPaths;
import dev.runtrail.capture.file.Names;
import dev.runtrail.capture.file.Opens;
import dev.runtrail.capture.file.Posix;
import dev.runtrail.log.Act.Kind;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Streams, {@code RandomAccessFile}, {@code File} and zip files. */
public final class JavaIoHooks {
  private static final String FILE = "java.io.File";
  private static final int READ_WRITE_MODE = 2;
  private static final Set<Access> READ = Set.of(Access.READ);
  private static final Set<Access> WRITE = Set.of(Access.WRITE);
  private static final Set<Access> READ_WRITE = Set.of(Access.READ, Access.WRITE);

  private final Opens opens;
  private final Names names;
  private static final ThreadLocal<Attempt> TEMPORARY_FILE = new ThreadLocal<>();
  private static final ThreadLocal<Call> ZIP_NOT_YET_OPENED = new ThreadLocal<>();

  private JavaIoHooks(Opens opens, Names names) {
    this.opens = opens;
    this.names = names;
  }

  public static Surface surface(Opens opens, Names names) {
    JavaIoHooks hooks = new JavaIoHooks(opens, names);
    return Surface.inEveryJvm(
        "java.io",
        Hook.on("java.io.FileInputStream", "open(Ljava/lang/String;)", hooks::input)
            .gates(Kind.READ),
        Hook.on("java.io.FileOutputStream", "open(Ljava/lang/String;Z)", hooks::output)
            .gates(Kind.WRITE),
        Hook.on("java.io.RandomAccessFile", "open(Ljava/lang/String;I)", hooks::randomAccess)
            .gates(Kind.READ, Kind.WRITE),
        Hook.on("java.util.zip.ZipFile$Source", "get(Ljava/io/File;", hooks::zip).gates(Kind.READ),
        Hook.on(FILE, "delete()", hooks::delete).gates(Kind.DELETE),
        Hook.on(FILE, "renameTo(", hooks::rename).gates(Kind.WRITE),
        Hook.on(FILE, "createNewFile()", hooks::create).gates(Kind.WRITE),
        Hook.on(
            FILE,
            "createTempFile(Ljava/lang/String;Ljava/lang/String;Ljava/io/File;)",
            hooks::createTemporary),
        Hook.on("java.io.File$TempDirectory", "generateFile(", hooks::nameTemporary)
            .gates(Kind.WRITE));
  }

  private void input(Call call) throws IOException {
    open(call, FileInputStream.class, READ);
  }

  private void output(Call call) throws IOException {
    open(call, FileOutputStream.class, WRITE);
  }

  private void randomAccess(Call call) throws IOException {
    ZIP_NOT_YET_OPENED.remove();
    boolean writable = (call.argument(1, Integer.class) & READ_WRITE_MODE) != 0;
    open(call, RandomAccessFile.class, writable ? READ_WRITE : READ);
  }

  private void open(Call call, Class<?> type, Set<Access> access) throws IOException {
    FileDescriptor descriptor =
        (FileDescriptor) requireNonNull(Members.find(type, call.self(), "fd"));
    call.refuseWith(JavaIoHooks::declared);
    Opens.Opening opening = opens.opening(DiskPaths.of(call.argument(0, String.class)), access);
    call.onThrow(opening::failed);
    call.onReturn(() -> opening.opened(Posix.number(descriptor)));
  }

  /** A zip file that is open already is not opened again, but it is read again. */
  private void zip(Call call) {
    Path path = path(call.argument(0, File.class));
    if (path == null) {
      return;
    }
    ZIP_NOT_YET_OPENED.set(call);
    call.onReturn(
        () -> {
          if (zipWasNotOpened()) {
            opens.reused(path);
          }
        });
    call.onThrow(
        failure -> {
          if (zipWasNotOpened()) {
            opens.unreachable(path, failure);
          }
        });
  }

  private boolean zipWasNotOpened() {
    boolean notOpened = ZIP_NOT_YET_OPENED.get() != null;
    ZIP_NOT_YET_OPENED.remove();
    return notOpened;
  }

  private void delete(Call call) throws IOException {
    call.refuseQuietly();
    Path path = path(call.self());
    if (path != null) {
      Attempts.follow(call, names.delete(path));
    }
  }

  private void rename(Call call) throws IOException {
    call.refuseQuietly();
    Path from = path(call.self());
    Path to = path(call.nullableArgument(0, File.class));
    if (from != null && to != null) {
      Attempts.follow(call, names.move(from, to));
    }
  }

  private void create(Call call) throws IOException {
    Path path = path(call.self());
    if (path != null) {
      Attempts.follow(call, names.createEmpty(path));
    }
  }

  private void createTemporary(Call call) {
    TEMPORARY_FILE.set(Attempt.NONE);
    call.onReturn(() -> takeTemporary().succeeded().run());
    call.onThrow(failure -> takeTemporary().failed().accept(failure));
  }

  /**
   * Only here is the name known before the file exists. A second name means the first was taken.
   */
  private void nameTemporary(Call call) {
    if (TEMPORARY_FILE.get() == null) {
      return; // Its caller began before an attach, so nothing would finish the attempt.
    }
    takeTemporary().failed().accept(null);
    call.onReturn(
        () -> TEMPORARY_FILE.set(names.createEmpty(requireNonNull(path(call.result(File.class))))));
  }

  private Attempt takeTemporary() {
    Attempt attempt = TEMPORARY_FILE.get();
    TEMPORARY_FILE.remove();
    return attempt == null ? Attempt.NONE : attempt;
  }

  /** Null where the JDK gives up first. The field is what it uses; a getter can be overridden. */
  static @Nullable Path path(@Nullable Object file) {
    return file != null
            && Members.find(File.class, file, "path") instanceof String name
            && name.indexOf(0) < 0
        ? DiskPaths.of(name)
        : null;
  }

  /** The constructors declare no other exception. */
  private static IOException declared(IOException refusal) {
    FileNotFoundException declared = new FileNotFoundException(refusal.getMessage());
    declared.initCause(refusal);
    return declared;
  }
}
