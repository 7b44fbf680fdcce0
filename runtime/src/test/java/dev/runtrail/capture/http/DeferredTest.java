package dev.runtrail.capture.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.atLeastOnce;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.when;

import dev.runtrail.capture.Recorder;
import dev.runtrail.capture.errand.Errands;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.Random;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class DeferredTest {
  private final Recorder recorder = mock(Recorder.class);

  DeferredTest() {
    when(recorder.errands()).thenReturn(new Errands(64 << 10));
  }

  @Property(seed = "81", tries = 30)
  void theReaderGetsTheSameBytesThoughTheArrayIsReused(@ForAll Random random) {
    ByteArrayOutputStream sent = new ByteArrayOutputStream();
    ByteArrayOutputStream read = new ByteArrayOutputStream();
    Deferred deferred = new Deferred(recorder, (all, from, to) -> read.write(all, from, to - from));
    byte[] piece = new byte[20_000];
    for (int left = random.nextInt(30); left > 0; left--) {
      int end = 1 + random.nextInt(random.nextBoolean() ? 100 : piece.length);
      random.nextBytes(piece);
      sent.write(piece, 1, end - 1);
      deferred.accept(piece, 1, end);
    }

    assertThat(deferred.catchUp()).isTrue();
    assertThat(Arrays.mismatch(read.toByteArray(), sent.toByteArray())).isNegative();
  }

  @Example
  void aReadersFailureIsAGapAndLeavesTheRequestUnread() {
    Deferred deferred =
        new Deferred(
            recorder,
            (all, from, to) -> {
              throw new OutOfMemoryError();
            });
    deferred.accept(new byte[20_000], 0, 20_000);

    assertThat(deferred.catchUp()).isFalse();
    verify(recorder, atLeastOnce()).failed(any(), any(OutOfMemoryError.class));
  }
}
