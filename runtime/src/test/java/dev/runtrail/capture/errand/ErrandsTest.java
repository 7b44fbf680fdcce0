package dev.runtrail.capture.errand;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ErrandsTest {
  private static final int ROOM = 1 << 20;

  private final Errands errands = new Errands(ROOM);
  private final Lane lane = errands.newLane();
  private final List<Integer> done = new ArrayList<>();
  private final AtomicBoolean isOver = new AtomicBoolean();

  @AfterEach
  void stopTheWorker() {
    isOver.set(true);
  }

  @Test
  void withoutAWorkerWhoeverCatchesUpDoesTheWork() {
    lane.add(1, () -> done.add(1));
    lane.add(1, () -> done.add(2));
    assertThat(done).isEmpty();

    lane.catchUp();
    assertThat(done).containsExactly(1, 2);
  }

  @Test
  void noMoreThanTheRoomIsEverHeld() {
    for (int i = 1; i <= 100; i++) {
      lane.add(ROOM / 10, () -> done.add(0));
      assertThat(i - done.size()).isLessThanOrEqualTo(10);
    }
    assertThat(errands.hasRoomFor(1)).isFalse();

    lane.catchUp();
    assertThat(errands.hasRoomFor(ROOM / 2)).isTrue();
  }

  @Test
  void catchingUpLeavesWhatWasAddedSince() {
    lane.add(1, () -> lane.add(1, () -> done.add(1)));
    lane.catchUp();

    assertThat(done).isEmpty();
  }

  @Test
  void aFailureCostsNoOtherErrandAndNoRoom() {
    lane.add(ROOM / 2, () -> done.remove(0));
    lane.add(1, () -> done.add(1));

    assertThatThrownBy(() -> errands.workUntil(System.nanoTime() + SECONDS.toNanos(60)))
        .isInstanceOf(IndexOutOfBoundsException.class);
    assertThat(errands.hasRoomFor(ROOM / 4)).isTrue();
    lane.catchUp();
    assertThat(done).containsExactly(1);
  }

  @Test
  void theWorkerRunsWhatNobodyWaitsFor() throws Exception {
    Thread worker = startWorker();
    CompletableFuture<Thread> ranOn = new CompletableFuture<>();
    lane.add(1, () -> ranOn.complete(Thread.currentThread()));

    assertThat(ranOn.get(60, SECONDS)).isSameAs(worker);
  }

  @Test
  void eachErrandRunsOnceAndInOrderWhoeverRunsIt() {
    startWorker();
    List<Integer> all = IntStream.range(0, 100_000).boxed().toList();
    for (int i : all) {
      lane.add(i % 7 * 1000L, () -> done.add(i));
      if (i % 997 == 0) {
        lane.catchUp();
        assertThat(done).hasSize(i + 1);
      }
    }
    lane.catchUp();

    assertThat(done).isEqualTo(all);
  }

  private Thread startWorker() {
    Thread worker =
        new Thread(
            () -> {
              while (!isOver.get()) {
                errands.workUntil(System.nanoTime() + MILLISECONDS.toNanos(20));
              }
            });
    worker.start();
    return worker;
  }
}
