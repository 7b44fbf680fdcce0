package dev.runtrail.capture.http;

import static dev.runtrail.log.ProviderRequest.UNKNOWN;
import static java.util.Objects.requireNonNullElse;

import dev.runtrail.capture.GapReason;
import dev.runtrail.capture.Operation;
import dev.runtrail.capture.Recorder;
import dev.runtrail.log.Outcome;
import dev.runtrail.log.ProviderRequest;
import dev.runtrail.provider.ModelCall;
import dev.runtrail.provider.Usage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is known of an exchange so far, and the record that it makes. */
final class Transcript {
  private static final Usage NO_MODEL = new Usage(UNKNOWN, null, null, null, null);

  final Recorder recorder;
  private final Operation operation;
  private final String client;
  private final String origin;
  private final long startNanos = System.nanoTime();
  private String method;
  private @Nullable ModelCall modelCall;
  private @Nullable String credential;
  private @Nullable Carrying carrying;
  private @Nullable Long status;
  @Nullable Body request;
  @Nullable Body response;

  Transcript(Recorder recorder, Operation operation, String client, String origin, String method) {
    this.recorder = recorder;
    this.operation = operation;
    this.client = client;
    this.origin = origin;
    this.method = method;
  }

  void request(String method, Target target, Headers headers) {
    this.method = method;
    credential = Credentials.fingerprint(target, headers);
    modelCall = ModelCall.of(method, Target.decoded(target.path()));
    carrying = new Carrying(recorder, origin, target, headers);
    request =
        new Body(
            recorder,
            headers,
            modelCall == null ? carrying : modelCall.requestSink().and(carrying));
  }

  void response(int status, Headers headers) {
    this.status = (long) status;
    response =
        new Body(
            recorder, headers, modelCall == null ? null : modelCall.responseSink(headers::value));
  }

  boolean isHeadRequest() {
    return method.equals("HEAD");
  }

  void write(boolean failed, boolean whole, long endNanos) {
    operation.finish(
        beginSeq -> record(beginSeq, failed, whole, (endNanos - startNanos) / 1_000_000));
  }

  private ProviderRequest record(
      @Nullable Long beginSeq, boolean failed, boolean whole, long durationMs) {
    Body.Digest sent = request == null ? Body.Digest.NONE : request.finish();
    Body.Digest received = response == null ? Body.Digest.NONE : response.finish();
    Usage usage = requireNonNullElse(modelCall == null ? null : modelCall.usage(), NO_MODEL);
    // Event-source clients cancel a stream once they have its last event.
    boolean lostSome = failed && (modelCall == null || !modelCall.sawLastEvent());
    return new ProviderRequest(
        beginSeq,
        origin,
        method,
        client,
        !lostSome && status != null && status < 400 ? Outcome.OK : Outcome.ERROR,
        status,
        durationMs,
        usage.provider(),
        ModelNames.loggable(requireNonNullElse(usage.model(), UNKNOWN), recorder.key()),
        sent.hash(),
        sent.bytes(),
        received.hash(),
        received.bytes(),
        response != null && !whole,
        usage.inputTokens(),
        usage.cachedTokens(),
        usage.outputTokens(),
        modelCall == null || usage.equals(NO_MODEL) ? List.of() : toolCalls(modelCall),
        credential,
        carrying == null ? List.of() : carrying.finish());
  }

  private List<String> toolCalls(ModelCall call) {
    if (call.askedForMoreTools()) {
      recorder.gap(GapReason.LIMIT_REACHED, "a response asked for more tools than are listed");
    }
    return ModelNames.loggableTools(call.toolCalls(), recorder.key());
  }
}
