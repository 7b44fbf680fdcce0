package dev.runtrail.capture.guard;

import dev.runtrail.log.Act;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Threads take turns to ask, and what one is told is always allowed holds for those behind it. */
final class Questions {
  /** Records an answer. It is still the thread's turn, unless nobody had to be asked. */
  interface Outcome {
    void settle(boolean approved) throws Refusal;
  }

  private final @Nullable Asker asker;
  private final Set<String> alwaysAllowed = ConcurrentHashMap.newKeySet();
  private final ReentrantLock asking = new ReentrantLock(true);

  Questions(@Nullable Asker asker) {
    this.asker = asker;
  }

  void ask(Rule rule, Act act, String detail, Outcome outcome) throws Refusal {
    String key = rule.name() + "\0" + act.kind() + "\0" + act.names();
    if (asker == null || alwaysAllowed.contains(key)) {
      outcome.settle(asker != null);
      return;
    }
    try {
      asking.lockInterruptibly();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      outcome.settle(false);
      return;
    }
    try {
      Asker.Answer answer =
          alwaysAllowed.contains(key) ? Asker.Answer.ALWAYS : asker.ask(rule, act, detail);
      if (answer == Asker.Answer.ALWAYS) {
        alwaysAllowed.add(key);
      }
      outcome.settle(answer != Asker.Answer.NO);
    } finally {
      asking.unlock();
    }
  }

  void awaitTurn() {
    try {
      if (asking.tryLock(1, TimeUnit.SECONDS)) {
        asking.unlock();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
