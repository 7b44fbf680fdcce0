package dev.runtrail.policy;

import static dev.runtrail.log.Act.Kind.CONNECT;
import static dev.runtrail.log.Act.Kind.DELETE;
import static dev.runtrail.log.Act.Kind.READ;
import static dev.runtrail.log.Act.Kind.WRITE;

import dev.runtrail.log.Act;
import dev.runtrail.log.Begin;
import dev.runtrail.log.Endpoint;
import dev.runtrail.log.Event;
import dev.runtrail.log.Executable;
import dev.runtrail.log.FileDelete;
import dev.runtrail.log.FileError;
import dev.runtrail.log.FileRead;
import dev.runtrail.log.FileRef;
import dev.runtrail.log.FileWrite;
import dev.runtrail.log.NetConnect;
import dev.runtrail.log.PolicyViolation;
import dev.runtrail.log.ProviderRequest;
import dev.runtrail.log.ShellExec;
import dev.runtrail.log.ToolCall;
import dev.runtrail.log.WorkspaceChange;
import java.util.ArrayList;
import java.util.List;

/** Says which acts a record stands for, in the order in which enforcement judges them. */
public final class Acts {
  /** The {@code unhashed} of a symbolic link, a pipe or a device. */
  private static final String SPECIAL = "special";

  private static final String DIRECTORY = "directory";

  private Acts() {}

  /**
   * Attempts count as well, so a {@code begin} and the record that finishes it overlap. Reads of
   * scope {@code runtime} are no acts.
   */
  public static List<Act> of(Event event) {
    if (event instanceof FileRead read) {
      return onFile(FileRead.TYPE, read.file());
    } else if (event instanceof Begin begin) {
      return of(begin);
    } else if (event instanceof FileWrite write) {
      return of(write);
    } else if (event instanceof FileDelete delete) {
      return of(delete);
    } else if (event instanceof FileError error) {
      return onFile(error.op(), error.file());
    } else if (event instanceof ShellExec exec) {
      return programs(exec.command(), exec.programs());
    } else if (event instanceof ProviderRequest request) {
      return of(request);
    } else if (event instanceof NetConnect connection) {
      return connection.acts();
    } else if (event instanceof ToolCall call) {
      return List.of(Act.tool(call.tool(), call.server(), call.serverTool()));
    } else if (event instanceof WorkspaceChange change) {
      boolean isGone = change.change().equals(WorkspaceChange.DELETED);
      return List.of(Act.named(isGone ? DELETE : WRITE, change.path()));
    } else if (event instanceof PolicyViolation refusal) {
      return List.of(of(refusal));
    }
    return List.of();
  }

  static boolean isFolder(FileDelete delete) {
    return DIRECTORY.equals(delete.unhashed());
  }

  /** Another tool's refusal names one of its own tools, and no kind. */
  private static Act of(PolicyViolation refusal) {
    for (Act.Kind kind : Act.Kind.values()) {
      if (kind.text().equals(refusal.tool())) {
        String target = refusal.target();
        return kind == Act.Kind.EXEC ? program(target) : Act.named(kind, target);
      }
    }
    return Act.tool(refusal.tool(), null);
  }

  private static List<Act> of(Begin begin) {
    if (begin.op().equals(ShellExec.TYPE)) {
      return begin.executables().isEmpty()
          ? programs(begin.target(), begin.programs())
          : begin.executables().stream().map(Act::exec).toList();
    } else if (begin.op().equals(ProviderRequest.TYPE)) {
      Act origin = origin(begin.target());
      return begin.via() == null
          ? List.of(origin)
          : List.of(origin, Act.named(CONNECT, begin.via()));
    }
    return onFile(begin.op(), new FileRef(begin.target(), begin.realPath(), begin.scope()));
  }

  /** A link that could be hashed is a hard one. */
  private static List<Act> of(FileWrite write) {
    Act named = Act.onFile(WRITE, write.file());
    String source = write.linkTo();
    return source == null || SPECIAL.equals(write.unhashed())
        ? List.of(named)
        : List.of(Act.named(READ, source), Act.named(WRITE, source), named);
  }

  private static List<Act> of(FileDelete delete) {
    Act gone = Act.onFile(DELETE, delete.file());
    return delete.movedTo() == null || isFolder(delete) || SPECIAL.equals(delete.unhashed())
        ? List.of(gone)
        : List.of(Act.onFile(READ, delete.file()), gone);
  }

  private static List<Act> of(ProviderRequest request) {
    List<Act> acts = new ArrayList<>(List.of(origin(request.origin())));
    acts.addAll(request.acts());
    return acts;
  }

  private static Act origin(String origin) {
    return Act.named(CONNECT, Endpoint.ofOrigin(origin).replaceFirst("\\.(:\\d+)$", "$1"));
  }

  private static List<Act> onFile(String op, FileRef file) {
    return switch (op) {
      case FileRead.TYPE ->
          FileRef.RUNTIME.equals(file.scope()) ? List.of() : List.of(Act.onFile(READ, file));
      case FileWrite.TYPE -> List.of(Act.onFile(WRITE, file));
      case FileDelete.TYPE -> List.of(Act.onFile(DELETE, file));
      default -> List.of();
    };
  }

  private static List<Act> programs(String command, List<String> programs) {
    List<Act> acts = new ArrayList<>(List.of(program(command)));
    programs.forEach(word -> acts.add(program(word)));
    return acts;
  }

  /** For a program of which only its name or its path is known. */
  public static Act program(String word) {
    return Act.exec(new Executable(word, word.startsWith("/") ? word : null, null));
  }
}
