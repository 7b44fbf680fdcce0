package dev.runtrail.query;

import dev.runtrail.log.Act;
import dev.runtrail.log.Field;
import dev.runtrail.log.FileRead;
import dev.runtrail.log.FileRef;
import dev.runtrail.log.FileWrite;
import dev.runtrail.log.RunStart;
import dev.runtrail.policy.Acts;
import dev.runtrail.policy.Course;
import dev.runtrail.policy.Deed;
import dev.runtrail.policy.Doings;
import dev.runtrail.policy.Doubt;
import dev.runtrail.verify.Entry;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Looks in one run's records for the operations that meet some conditions. */
public final class Search implements Consumer<Entry> {
  private final Question question;
  private final List<Hits> all = new ArrayList<>();

  /** Files that were seen with the content. A request names what it carries by path alone. */
  private final Set<String> holders = new HashSet<>();

  /** Watched files are found in a request even if only a child read them, and so unhashed. */
  private final Set<String> hashedSecrets = new HashSet<>();

  private @Nullable Doings doings;
  private @Nullable String keyId;

  public Search(Question question) {
    this.question = question;
  }

  @Override
  public void accept(Entry entry) {
    if (question.conditions.isEmpty()) {
      return;
    } else if (doings == null) {
      doings = open(entry.event() instanceof RunStart start ? start : null);
    }
    doings.accept(entry);
    // No policy judges these, but one may well ask which runs loaded a jar.
    if (FileRef.RUNTIME.equals(entry.fields().text(Field.SCOPE))
        && entry.event() instanceof FileRead read) {
      List<Act> acts = List.of(Act.onFile(Act.Kind.READ, read.file()));
      see(new Deed(entry.seq(), read, acts, List.of(), Course.DONE));
    }
  }

  public Answer finish() {
    if (doings != null) {
      doings.finish();
    }
    List<Hits> unmet = all.stream().filter(hits -> hits.first.isEmpty()).toList();
    boolean isMatch = unmet.isEmpty() && all.size() == question.conditions.size();
    boolean isInDoubt = !unmet.isEmpty() && unmet.stream().allMatch(hits -> hits.doubt != null);
    return new Answer(
        isMatch,
        all.stream()
            .flatMap(hits -> hits.first.values().stream())
            .distinct()
            .sorted(Comparator.comparingLong(Hit::seq))
            .toList(),
        all.stream().anyMatch(hits -> hits.hasMore),
        isInDoubt ? unmet.get(0).doubt : null);
  }

  /**
   * What the records say.
   *
   * @param hits the first few for each condition
   * @param doubt why a run that does not match could have
   */
  public record Answer(boolean isMatch, List<Hit> hits, boolean hasMore, @Nullable String doubt) {}

  private Doings open(@Nullable RunStart start) {
    Question.Compiled compiled = question.compiledFor(start);
    for (int i = 0; i < question.conditions.size(); i++) {
      all.add(new Hits(question.conditions.get(i), compiled.each().get(i)));
    }
    keyId = start == null ? null : start.keyId();
    String main = start == null ? null : start.main();
    for (Hits hits : all) {
      if (main != null && hits.covers(Acts.program(main))) {
        hits.add(new Hit(0, "start", main, null, Course.DONE));
      }
    }
    return new Doings(compiled.all(), this::see, this::heed);
  }

  private void heed(Doubt doubt) {
    all.stream()
        .filter(hits -> !Collections.disjoint(hits.condition.rule().on(), doubt.hides()))
        .forEach(hits -> hits.doubt(doubt.text()));
  }

  private void see(Deed deed) {
    for (Act act : deed.acts()) {
      if (question.content != null && act.kind().isOnFiles()) {
        seeFile(deed, act, question.content);
        continue;
      }
      for (Hits hits : all) {
        if (hits.covers(act)) {
          hits.add(Hit.of(deed, act));
        }
      }
    }
  }

  private void seeFile(Deed deed, Act act, Content content) {
    FileState file = FileState.of(deed.last());
    boolean isIt =
        act.kind() == Act.Kind.SEND ? holders.contains(act.target()) : content.is(file.hash());
    boolean wasIt = deed.last() instanceof FileWrite write && content.is(write.beforeHash());
    String doubt = content.mayBe(file, keyId);
    if (file.isKeyed()) {
      hashedSecrets.add(act.target());
    } else if (FileState.isWatched(deed, act) && !hashedSecrets.contains(act.target())) {
      doubt = act.target() + " was sent, but no record has its hash: ask by its path";
    }
    if (isIt || wasIt) {
      holders.add(act.target());
    } else if (doubt == null) {
      return;
    }
    for (Hits hits : all) {
      if (isIt && hits.covers(act)) {
        hits.add(Hit.of(deed, act));
      } else if (wasIt && hits.covers(as(Act.Kind.DELETE, act))) {
        hits.add(new Hit(deed.seq(), "overwrite", act.target(), null, deed.course()));
      } else if (!isIt && (hits.covers(act) || hits.covers(as(Act.Kind.SEND, act)))) {
        hits.doubt(doubt);
      }
    }
  }

  private static Act as(Act.Kind kind, Act act) {
    return new Act(kind, act.target(), act.names(), act.aliases());
  }
}
