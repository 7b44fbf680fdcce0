package dev.runtrail.it.http.host;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import org.reactivestreams.Subscriber;
import org.reactivestreams.Subscription;

/** Fills a {@link Pipe} from a reactive stream. */
final class PipeSubscriber implements Subscriber<ByteBuffer> {
  final Pipe pipe = new Pipe();
  final CompletableFuture<Client.Reply> reply = new CompletableFuture<>();
  volatile boolean ended;
  private final CompletableFuture<Subscription> subscription = new CompletableFuture<>();

  void cancel() {
    subscription.join().cancel();
    reply.cancel(true);
  }

  @Override
  public void onSubscribe(Subscription granted) {
    subscription.complete(granted);
    granted.request(Long.MAX_VALUE);
  }

  @Override
  public void onNext(ByteBuffer piece) {
    try {
      pipe.add(piece);
    } catch (IOException e) {
      onError(e);
    }
  }

  @Override
  public void onError(Throwable cause) {
    reply.completeExceptionally(cause);
    pipe.fail();
  }

  @Override
  public void onComplete() {
    ended = true;
    try {
      pipe.end();
    } catch (IOException e) {
      onError(e);
    }
  }
}
