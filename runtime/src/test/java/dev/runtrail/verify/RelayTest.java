package dev.runtrail.verify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** Each item here is its own size. */
class RelayTest {
  @Property(seed = "1", tries = 30)
  void itemsArriveInOrderAndNoMoreThanTheLimitEverWait(@ForAll Random random) {
    List<Integer> sent = new ArrayList<>();
    List<Integer> received = new ArrayList<>();
    AtomicLong waiting = new AtomicLong();
    Consumer<Integer> consumer = received::add;
    Relay<Integer> relay = relayTo(consumer.andThen(size -> waiting.addAndGet(-size)));
    for (int i = 0; i < 1000; i++) {
      int size = random.nextInt(1 << random.nextInt(23));
      sent.add(size);
      waiting.addAndGet(size);
      relay.accept(size);
      assertThat(waiting).hasValueLessThan(Relay.MOST_WAITING_BYTES + Relay.BATCH_BYTES);
      if (i == 999 || random.nextInt(200) == 0) {
        relay.finish();
        assertThat(received).isEqualTo(sent);
      }
    }
  }

  @Test
  void onlyALongSeriesGetsAThreadWhichThenEnds() throws InterruptedException {
    Set<Thread> threads = new HashSet<>();
    Relay<Integer> relay = relayTo(size -> threads.add(Thread.currentThread()));
    relay.accept(Relay.DIRECT_BYTES);
    assertThat(threads).containsExactly(Thread.currentThread());
    threads.clear();
    relay.accept(1);
    relay.finish();
    Thread worker = threads.iterator().next();
    assertThat(worker).isNotSameAs(Thread.currentThread());
    worker.join(60_000);
    assertThat(worker.isAlive()).isFalse();
  }

  @Test
  void aFailureIsThrownOnceAndNothingFollowsIt() {
    for (int itemsAfter : new int[] {0, 100}) {
      OutOfMemoryError full = new OutOfMemoryError();
      List<Integer> received = new ArrayList<>();
      Relay<Integer> relay =
          relayTo(
              size -> {
                received.add(size);
                if (size == 1) {
                  throw full;
                }
              });
      relay.accept(Relay.DIRECT_BYTES);
      assertThatThrownBy(
              () -> {
                relay.accept(1);
                for (int i = 0; i < itemsAfter; i++) {
                  relay.accept(Relay.BATCH_BYTES);
                }
                relay.finish();
              })
          .isSameAs(full);
      relay.finish();
      assertThat(received).containsExactly(Relay.DIRECT_BYTES, 1);
    }
  }

  @Test
  void anInterruptedCallerStillWaitsAndKeepsItsInterrupt() {
    List<Integer> received = new ArrayList<>();
    Relay<Integer> relay = relayTo(received::add);
    relay.accept(Relay.DIRECT_BYTES);
    relay.accept(1);
    Thread.currentThread().interrupt();
    relay.finish();
    assertThat(Thread.interrupted()).isTrue();
    assertThat(received).hasSize(2);
  }

  private static Relay<Integer> relayTo(Consumer<Integer> consumer) {
    return new Relay<>(consumer, size -> size);
  }
}
