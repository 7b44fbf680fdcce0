package dev.runtrail.agent.http;

import dev.runtrail.capture.Recorder;
import dev.runtrail.capture.http.Exchange;
import java.net.http.HttpResponse.BodyHandler;
import java.net.http.HttpResponse.BodySubscriber;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Flow;

/** Stands in for {@link JdkBodyHooks} on a JDK that has no wrapper of its own to hook. */
final class ReportingSubscriber<T> implements BodySubscriber<T> {
  private final BodySubscriber<T> host;
  private final Exchange exchange;
  private final Recorder recorder;

  private ReportingSubscriber(BodySubscriber<T> host, Exchange exchange, Recorder recorder) {
    this.host = host;
    this.exchange = exchange;
    this.recorder = recorder;
  }

  static <T> BodyHandler<T> around(BodyHandler<T> host, Exchange exchange, Recorder recorder) {
    return head -> new ReportingSubscriber<>(host.apply(head), exchange, recorder);
  }

  @Override
  public CompletionStage<T> getBody() {
    return host.getBody();
  }

  @Override
  public void onSubscribe(Flow.Subscription subscription) {
    host.onSubscribe(
        new Flow.Subscription() {
          @Override
          public void request(long count) {
            subscription.request(count);
          }

          @Override
          public void cancel() {
            report(exchange::close);
            subscription.cancel();
          }
        });
  }

  @Override
  public void onNext(List<ByteBuffer> pieces) {
    report(() -> pieces.forEach(exchange::received));
    host.onNext(pieces);
  }

  @Override
  public void onError(Throwable error) {
    report(exchange::fail);
    host.onError(error);
  }

  @Override
  public void onComplete() {
    report(exchange::bodyEnded);
    host.onComplete();
  }

  private void report(Runnable step) {
    try {
      step.run();
    } catch (Throwable failure) {
      recorder.failed("HttpClient body", failure);
    }
  }
}
