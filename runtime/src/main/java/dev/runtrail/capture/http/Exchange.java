package dev.runtrail.capture.http;

import dev.runtrail.capture.GapReason;
import dev.runtrail.capture.Recorder;
import dev.runtrail.capture.guard.Refusal;
import dev.runtrail.log.Act;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One request and its response, as any client's hooks report them, from any thread. The first
 * ending writes the record and all that follows is ignored, so hooks may overlap.
 */
public final class Exchange {
  public static final Exchange NONE = new Exchange(null, null);

  /** Null once the record is written. */
  private @Nullable Transcript open;

  /** Set when a whole response ended the exchange, which need not have ended its request. */
  private @Nullable Recorder lateBytesGoTo;

  private final Download download = new Download();

  /** Not null while the request may need a verdict that it has not got. */
  private @Nullable Inspection inspection;

  private @Nullable Refusal refusal;

  /** From then on, the request's bytes have been seen already when they leave. */
  private boolean isReleased;

  private boolean isHeadEarly;
  private long sentLength;

  Exchange(@Nullable Transcript transcript, @Nullable Inspection inspection) {
    this.open = transcript;
    this.inspection = inspection;
  }

  public synchronized boolean awaitsRequest() {
    return open != null && (open.request == null || isHeadEarly);
  }

  public synchronized boolean awaitsResponse() {
    return open != null && open.response == null;
  }

  /** The request's head, as it leaves. The target is a raw path with its query, or a whole URL. */
  public synchronized void requested(String method, String target, Headers headers) {
    isHeadEarly = false;
    inspection = holds(method, target) ? inspection : null;
    if (open != null && !isReleased) {
      open.request(method, Target.of(target), headers);
    }
  }

  /** Whether nothing of such a request may leave before {@link #inspect} has returned. */
  public synchronized boolean holds(String method, String target) {
    return inspection != null && Inspection.isNeeded(inspection.guard(), method, target);
  }

  /** Whether nothing of the request may leave before {@link #release} has returned. */
  public synchronized boolean holds() {
    return inspection != null;
  }

  /**
   * Judges a whole request, which is then reported as usual when it leaves. A null body is one that
   * could not be held.
   */
  public void inspect(String method, String target, Headers headers, byte @Nullable [] body)
      throws IOException {
    requested(method, target, headers);
    if (body != null) {
      sent(ByteBuffer.wrap(body));
    }
    release(body != null);
    synchronized (this) {
      isHeadEarly = true;
    }
  }

  /** Judges what has been reported of a request that is held. The user is asked under no lock. */
  public void release(boolean isWhole) throws IOException {
    Inspection pending;
    List<Act> acts;
    synchronized (this) {
      pending = inspection;
      if (pending == null) {
        return;
      } else if (open == null) {
        throw refusal != null ? refusal : new IOException("the request ended before it was sent");
      }
      acts = isWhole && sentLength <= HeldBytes.MOST ? open.acts() : null;
      if (acts == null) {
        // Under the lock, since several of a client's threads may give up on a request at once.
        throw block(pending.refuseUnread());
      }
    }
    try {
      pending.judge(acts);
    } catch (Refusal denied) {
      throw block(denied);
    }
    synchronized (this) {
      throwIfRefused();
      inspection = null;
      isReleased = true;
    }
  }

  /** For a client that would tell its host only that the connection was closed. */
  public synchronized void throwIfRefused() throws Refusal {
    if (refusal != null) {
      throw refusal;
    }
  }

  private synchronized Refusal block(Refusal cause) {
    refusal = cause;
    if (open != null) {
      open.block();
      open = null;
    }
    return cause;
  }

  /** A piece of the request's body. The buffer is left as it is. */
  public synchronized void sent(ByteBuffer piece) {
    if (isReleased) {
      return;
    }
    if (open != null && open.request != null) {
      open.request.accept(piece);
      sentLength += piece.remaining();
    } else if (lateBytesGoTo != null && piece.hasRemaining()) {
      lateBytesGoTo.gap(
          GapReason.LIMIT_REACHED, "a request's body went on after its response, unread");
      lateBytesGoTo = null;
    }
  }

  /** Some of the request's body leaves unseen, so it gets no hash but a gap that says why. */
  public synchronized void sentUnread(String why) {
    if (open != null && open.request != null && !isReleased) {
      open.request.giveUp(why);
    }
  }

  /** A response's head. Interim ones are passed over. */
  public synchronized void responded(int status, Headers headers) {
    if (open == null || open.response != null || (status < 200 && status != 101)) {
      return;
    }
    open.response(status, headers);
    download.begin(open.isHeadRequest(), status, headers);
    count(0);
  }

  /** A piece of the response's body, before the host sees it. The buffer is left as it is. */
  public synchronized void received(ByteBuffer piece) {
    if (open != null && open.response != null) {
      open.response.accept(piece);
      count(piece.remaining());
    }
  }

  /** The response's body has no more bytes. Some clients say so even when it was cut short. */
  public synchronized void bodyEnded() {
    if (!awaitsResponse()) {
      download.end();
      finish(!download.isWhole(), System.nanoTime());
    }
  }

  /** A read timed out, which is a failure unless the host tries again and gets more. */
  public synchronized void timedOut() {
    download.timedOut = true;
  }

  /** The host wants no more of the response. That is no failure if there is one. */
  public synchronized void close() {
    finish(download.timedOut, System.nanoTime());
  }

  public synchronized void fail() {
    finish(true, System.nanoTime());
  }

  /** Nobody said that it was over, so it lasted until it was last heard of. */
  synchronized void abandon() {
    finish(download.timedOut, awaitsResponse() ? System.nanoTime() : download.lastNanos);
  }

  /** A host that knows the length need never read to the end of the stream. */
  private void count(int bytes) {
    download.add(bytes);
    if (download.isWhole()) {
      close();
    }
  }

  private void finish(boolean failed, long endNanos) {
    Transcript transcript = open;
    open = null;
    if (transcript != null) {
      lateBytesGoTo = download.isWhole() ? transcript.recorder : null;
      transcript.write(failed, download.isWhole(), endNanos);
    }
  }
}
