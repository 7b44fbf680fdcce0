package dev.runtrail.policy;

import dev.runtrail.log.Act;
import dev.runtrail.log.Begin;
import dev.runtrail.log.Event;
import dev.runtrail.log.FileDelete;
import dev.runtrail.log.FileError;
import dev.runtrail.log.FileRef;
import dev.runtrail.log.FileWrite;
import dev.runtrail.log.NetConnect;
import dev.runtrail.log.Outcome;
import dev.runtrail.log.PolicyViolation;
import dev.runtrail.log.ProviderRequest;
import dev.runtrail.log.RunStart;
import dev.runtrail.log.ShellExec;
import dev.runtrail.log.WorkspaceChange;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Joins a {@code begin} with its end, and the two halves of a move. */
final class Deeds {
  /** Past this, the oldest is given up as unfinished, and its end then stands on its own. */
  private static final int MOST_WAITING = 10_000;

  private final Consumer<Deed> sink;

  /** Begins by their {@code seq}, and the new names of moves by the old. */
  private final Map<Object, Deed> waiting = new LinkedHashMap<>();

  private String cwd = "/";

  Deeds(Consumer<Deed> sink) {
    this.sink = sink;
  }

  void add(long seq, Event event) {
    if (event instanceof RunStart start) {
      cwd = start.cwd();
    }
    List<Act> acts = Acts.of(event);
    // A refusal is told by its policy_violation.
    if (Outcome.BLOCKED.equals(outcome(event))) {
      take(event instanceof Event.Finishing end ? end.beginSeq() : null);
    } else if (event instanceof Begin) {
      hold(seq, new Deed(seq, event, acts, List.of(), Course.UNFINISHED));
    } else if (event instanceof Event.Finishing end) {
      finish(seq, end, absolute(acts));
    } else if (event instanceof PolicyViolation own && own.rule().startsWith(Policy.RESERVED)) {
      // Its target may be an origin, which is no relative path.
      sink.accept(new Deed(seq, event, acts, List.of(), Course.BLOCKED));
    } else if (!acts.isEmpty()) {
      sink.accept(new Deed(seq, event, absolute(acts), List.of(), course(event)));
    }
  }

  void finish() {
    waiting.values().forEach(sink);
    waiting.clear();
  }

  private void finish(long seq, Event.Finishing end, List<Act> acts) {
    Deed deed = new Deed(seq, end, acts, List.of(), course(end));
    Deed begun = take(end.beginSeq());
    if (begun != null) {
      // Only a command's begin says where its programs were found.
      List<Act> all =
          end instanceof ShellExec
              ? begun.acts()
              : end instanceof ProviderRequest ? both(begun.acts(), acts) : acts;
      deed = new Deed(begun.seq(), end, all, List.of(), deed.course());
    }
    if (end instanceof FileWrite write && write.movedFrom() != null) {
      hold(write.movedFrom(), deed);
    } else if (end instanceof FileDelete delete && delete.movedTo() != null) {
      sink.accept(move(deed, delete, delete.movedTo()));
    } else {
      sink.accept(deed);
    }
  }

  private Deed move(Deed leaving, FileDelete delete, String to) {
    Deed arriving = take(delete.file().path());
    List<Act> acts =
        both(
            leaving.acts(),
            arriving == null ? List.of(Act.named(Act.Kind.WRITE, to)) : arriving.acts());
    List<Act> inFolders =
        Acts.isFolder(delete)
            ? both(List.of(Act.onFile(Act.Kind.READ, delete.file())), acts)
            : List.of();
    long seq = arriving == null ? leaving.seq() : arriving.seq();
    return new Deed(seq, delete, acts, inFolders, Course.DONE);
  }

  private void hold(Object key, Deed deed) {
    Deed displaced = waiting.put(key, deed);
    if (displaced == null && waiting.size() > MOST_WAITING) {
      displaced = take(waiting.keySet().iterator().next());
    }
    if (displaced != null) {
      sink.accept(displaced);
    }
  }

  private @Nullable Deed take(@Nullable Object key) {
    return waiting.remove(key);
  }

  /** Another tool's paths are relative. */
  private List<Act> absolute(List<Act> acts) {
    List<Act> absolute = new ArrayList<>(acts.size());
    for (Act act : acts) {
      boolean isRelative = act.kind().isOnFiles() && !act.target().startsWith("/");
      absolute.add(
          isRelative ? Act.named(act.kind(), FileRef.normalized(cwd + "/" + act.target())) : act);
    }
    return absolute;
  }

  private static List<Act> both(List<Act> first, List<Act> then) {
    Set<Act> all = new LinkedHashSet<>(first);
    all.addAll(then);
    return List.copyOf(all);
  }

  /** A request that ends in an error may well have been sent. */
  private static Course course(Event event) {
    if (event instanceof PolicyViolation) {
      return Course.BLOCKED;
    } else if (event instanceof WorkspaceChange) {
      return Course.BY_CHILD;
    }
    boolean failed = Outcome.ERROR.equals(outcome(event)) && !(event instanceof ProviderRequest);
    return failed || event instanceof FileError ? Course.FAILED : Course.DONE;
  }

  private static @Nullable String outcome(Event event) {
    if (event instanceof ShellExec exec) {
      return exec.outcome();
    } else if (event instanceof ProviderRequest request) {
      return request.outcome();
    }
    return event instanceof NetConnect connection ? connection.outcome() : null;
  }
}
