package dev.runtrail.capture.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.mockito.Mockito.mock;

import dev.runtrail.capture.guard.Guard;
import dev.runtrail.capture.guard.Refusal;
import dev.runtrail.log.Event;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;

class ExchangeTest {
  private final List<Event> violations = new CopyOnWriteArrayList<>();
  private final Guard guard = new Guard(null, null, this::logWhileAnotherThreadGivesUp);
  private final Exchange exchange =
      new Exchange(mock(Transcript.class), new Inspection(guard, "http://localhost"));
  private final FutureTask<Throwable> second = new FutureTask<>(this::giveUp);

  @Test
  void twoThreadsThatGiveUpOnARequestAtOnceShareOneRefusal() throws Exception {
    Throwable first = giveUp();

    assertThat(first).isInstanceOf(Refusal.class).isSameAs(second.get());
    assertThat(violations).hasSize(1);
  }

  private Throwable giveUp() {
    return catchThrowable(() -> exchange.release(/* isWhole= */ false));
  }

  private void logWhileAnotherThreadGivesUp(Event violation) {
    violations.add(violation);
    if (violations.size() == 1) {
      Thread other = new Thread(second);
      other.start();
      while (other.isAlive() && other.getState() != Thread.State.BLOCKED) {
        Thread.onSpinWait();
      }
    }
  }
}
