package dev.runtrail.capture.file;

import static dev.runtrail.capture.guard.Rule.Action.ALLOW;
import static dev.runtrail.log.Act.Kind.DELETE;
import static dev.runtrail.log.Act.Kind.READ;
import static dev.runtrail.log.Act.Kind.WRITE;

import dev.runtrail.capture.guard.Guard;
import dev.runtrail.capture.guard.Refusal;
import dev.runtrail.log.Act;
import dev.runtrail.log.FileRef;
import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Set;

/** Says which acts each file operation is, and has them judged before anything is touched. */
public final class FileGuard {
  private static final String ANY_FILE = "(any file)";
  private static final Set<String> COPIES =
      Set.of("java.nio.file.Files.copy", "java.nio.file.CopyMoveHelper.copyToForeignTarget");

  private final Guard guard;
  private final HardLinks links;

  public FileGuard(Guard guard, Places places) {
    this.guard = guard;
    this.links = new HardLinks(guard, places.workspace());
  }

  void open(Place place, Set<Access> access) throws Refusal {
    if (guard.isOn()) {
      Guard.Hearing hearing = guard.hearing();
      if (access.contains(Access.READ)) {
        content(hearing, READ, place.real(), place.ref());
      }
      if (access.contains(Access.WRITE)) {
        content(hearing, WRITE, place.real(), place.ref());
      }
      if (access.contains(Access.DELETE_ON_CLOSE)) {
        name(hearing, DELETE, place.ref());
      }
      hearing.conclude("");
    }
  }

  void delete(Place place) throws Refusal {
    if (!guard.isOn()) {
      return;
    }
    Act delete = Act.onFile(DELETE, place.ref());
    Act write = Act.onFile(WRITE, place.ref());
    if ((guard.foresee(delete) == ALLOW && guard.foresee(write) == ALLOW) || !isPartOfCopy()) {
      guard.require(delete);
    } else if (Posix.status(place.real()) != null) {
      Guard.Hearing hearing = guard.hearing();
      hearing.add(delete);
      hearing.add(write);
      hearing.conclude("");
    }
  }

  /** A copy from a stream or an archive deletes its target first: a refused one would lose it. */
  private static boolean isPartOfCopy() {
    return StackWalker.getInstance()
        .walk(
            frames ->
                frames.anyMatch(f -> COPIES.contains(f.getClassName() + "." + f.getMethodName())));
  }

  void create(Place place) throws Refusal {
    guard.require(Act.onFile(WRITE, place.ref()));
  }

  void symbolicLink(Place link) throws Refusal {
    Guard.Hearing hearing = guard.hearing();
    name(hearing, WRITE, link.ref());
    takeOver(hearing, link.ref());
    hearing.conclude("");
  }

  void copy(Place source, Place target) throws Refusal {
    Guard.Hearing hearing = guard.hearing();
    content(hearing, READ, source.real(), source.ref());
    nameAfter(hearing, source, target);
    hearing.conclude("");
  }

  /** The new name can be read and written in place of the old one. */
  void hardLink(Place source, Place target) throws Refusal {
    Guard.Hearing hearing = guard.hearing();
    content(hearing, READ, source.real(), source.ref());
    content(hearing, WRITE, source.real(), source.ref());
    nameAfter(hearing, source, target);
    hearing.conclude("");
    links.aboutToAdd(source.real(), target.real());
  }

  /** A file escapes the rules on its old name, so moving it counts as reading it. */
  void move(Place source, Place target) throws IOException {
    if (guard.isOn()) {
      Guard.Hearing hearing = guard.hearing();
      boolean looksInside =
          judgesUnder(READ, source) || judgesUnder(DELETE, source) || judgesUnder(WRITE, target);
      FileTree.walk(
          source.real(),
          (path, status) -> {
            String below = DiskPaths.text(path).substring(DiskPaths.text(source.real()).length());
            moveOne(hearing, status, below(source.ref(), below), below(target.ref(), below));
            return looksInside;
          });
      hearing.conclude("");
    }
  }

  private void moveOne(Guard.Hearing hearing, BasicFileAttributes status, FileRef from, FileRef to)
      throws Refusal {
    if (status.isRegularFile()) {
      name(hearing, READ, from);
    }
    name(hearing, DELETE, from);
    name(hearing, WRITE, to);
    if (status.isSymbolicLink()) {
      takeOver(hearing, to);
    }
  }

  /** A copy of a symbolic link, or a hard link to one, is a symbolic link too. */
  private void nameAfter(Guard.Hearing hearing, Place source, Place target) throws Refusal {
    name(hearing, WRITE, target.ref());
    BasicFileAttributes status = guard.isOn() ? Posix.status(source.real()) : null;
    if (status != null && status.isSymbolicLink()) {
      takeOver(hearing, target.ref());
    }
  }

  /** A link in the place of a folder decides what all the paths under it hold. */
  private void takeOver(Guard.Hearing hearing, FileRef link) throws Refusal {
    String folder = (link.realPath() == null ? link.path() : link.realPath()) + "/";
    for (String root : guard.roots(WRITE)) {
      if ((root + "/").startsWith(folder)) {
        hearing.add(Act.named(WRITE, root + "/" + ANY_FILE));
      }
    }
  }

  boolean judgesUnder(Act.Kind kind, Place folder) {
    FileRef ref = folder.ref();
    return guard.judgesUnder(kind, ref.path())
        || (ref.realPath() != null && guard.judgesUnder(kind, ref.realPath()));
  }

  private static FileRef below(FileRef folder, String rest) {
    String real = folder.realPath();
    return new FileRef(folder.path() + rest, real == null ? null : real + rest, folder.scope());
  }

  /** What is done to a file's content is done under each of its names. */
  private void content(Guard.Hearing hearing, Act.Kind kind, Path real, FileRef file)
      throws Refusal {
    if (!FileRef.RUNTIME.equals(file.scope()) && guard.judges(kind)) {
      hearing.add(Act.onFile(kind, file));
      for (String other : links.otherNames(kind, real)) {
        hearing.add(Act.named(kind, other));
      }
    }
  }

  private static void name(Guard.Hearing hearing, Act.Kind kind, FileRef file) throws Refusal {
    hearing.add(Act.onFile(kind, file));
  }
}
