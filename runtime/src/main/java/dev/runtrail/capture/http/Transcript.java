package dev.runtrail.capture.http;

import static dev.runtrail.log.ProviderRequest.UNKNOWN;
import static java.util.Objects.requireNonNullElse;

import dev.runtrail.capture.GapReason;
import dev.runtrail.capture.Operation;
import dev.runtrail.capture.Recorder;
import dev.runtrail.capture.bundle.Store;
import dev.runtrail.capture.net.Visit;
import dev.runtrail.log.Act;
import dev.runtrail.log.Carried;
import dev.runtrail.log.Outcome;
import dev.runtrail.log.Payloads;
import dev.runtrail.log.ProviderRequest;
import dev.runtrail.provider.ModelCall;
import dev.runtrail.provider.Usage;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is known of an exchange so far, and the record that it makes. */
final class Transcript {
  private static final Usage NO_MODEL = new Usage(UNKNOWN, null, null, null, null);

  final Recorder recorder;

  /** Null for a request that was refused before it began. */
  private final @Nullable Operation operation;

  private final Visit visit;
  private final String client;
  private final String origin;
  private final long startNanos = System.nanoTime();
  private String method;
  private @Nullable ModelCall modelCall;
  private @Nullable String credential;
  private @Nullable Carrying carrying;
  private @Nullable Long status;
  private boolean isBlocked;
  private boolean opensWebSocket;
  @Nullable Body request;
  @Nullable Body response;

  Transcript(
      Recorder recorder,
      @Nullable Operation operation,
      Visit visit,
      String client,
      String origin,
      String method) {
    this.recorder = recorder;
    this.operation = operation;
    this.visit = visit;
    this.client = client;
    this.origin = origin;
    this.method = method;
  }

  void request(String method, Target target, Headers headers) {
    this.method = method;
    credential = Credentials.fingerprint(target, headers);
    modelCall = ModelCall.of(method, Target.decoded(target.path()));
    carrying = new Carrying(recorder, method + " " + origin, target, headers, modelCall != null);
    opensWebSocket = "websocket".equalsIgnoreCase(headers.value("Upgrade"));
    if (request != null) {
      request.discard();
    }
    Store store = recorder.store();
    request =
        new Body(
            recorder,
            headers,
            modelCall == null ? carrying : modelCall.requestSink().and(carrying),
            store == null ? null : KeptMessage.request(store, method, origin, target, headers),
            /* mayLag= */ true);
  }

  /** Ends the request. Null if there is no telling what it holds, or what is going to follow it. */
  @Nullable List<Act> acts() {
    if (request == null || carrying == null || opensWebSocket || request.finish().hash() == null) {
      return null;
    }
    List<Act> acts = new ArrayList<>();
    Usage asked = modelCall == null ? null : modelCall.asked();
    if (asked != null) {
      String model = requireNonNullElse(asked.model(), UNKNOWN);
      acts.add(
          Act.named(Act.Kind.MODEL, model).shownAs(ModelNames.loggable(model, recorder.key())));
    }
    acts.addAll(Carried.acts(carrying.all()));
    return carrying.mayMissRestricted() ? null : acts;
  }

  void block() {
    isBlocked = true;
    write(true, false, System.nanoTime());
  }

  void response(int status, Headers headers) {
    visit.end();
    if (request != null) {
      request.catchUp();
    }
    this.status = (long) status;
    Store store = recorder.store();
    response =
        new Body(
            recorder,
            headers,
            modelCall == null ? null : modelCall.responseSink(headers::value),
            store == null ? null : KeptMessage.response(store, status, headers),
            /* mayLag= */ false);
  }

  boolean isHeadRequest() {
    return method.equals("HEAD");
  }

  void write(boolean failed, boolean whole, long endNanos) {
    visit.end();
    isBlocked |= failed && status == null && visit.lostConnection();
    long durationMs = (endNanos - startNanos) / 1_000_000;
    // The response first: it may show a value in the request to be a secret.
    Payloads payloads = response == null ? Payloads.NONE : response.addTo(Payloads.NONE);
    payloads = request == null ? payloads : request.addTo(payloads);
    if (operation == null) {
      recorder.record(record(null, failed, whole, durationMs), payloads);
    } else {
      operation.attach(payloads);
      operation.finish(beginSeq -> record(beginSeq, failed, whole, durationMs));
    }
  }

  private ProviderRequest record(
      @Nullable Long beginSeq, boolean failed, boolean whole, long durationMs) {
    Body.Digest sent = request == null ? Body.Digest.NONE : request.finish();
    Body.Digest received = response == null ? Body.Digest.NONE : response.finish();
    Usage usage = requireNonNullElse(modelCall == null ? null : modelCall.usage(), NO_MODEL);
    // Event-source clients cancel a stream once they have its last event.
    boolean lostSome = failed && (modelCall == null || !modelCall.sawLastEvent());
    String outcome = !lostSome && status != null && status < 400 ? Outcome.OK : Outcome.ERROR;
    return new ProviderRequest(
        beginSeq,
        origin,
        ModelNames.loggableTool(method, recorder.key()),
        client,
        isBlocked ? Outcome.BLOCKED : outcome,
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
