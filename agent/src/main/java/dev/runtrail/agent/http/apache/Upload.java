package dev.runtrail.agent.http.apache;

import dev.runtrail.agent.hook.Call;
import dev.runtrail.capture.http.Exchange;
import java.nio.ByteBuffer;

/**
 * A request body that goes to a non-blocking channel. Bytes are reported when first offered, since
 * by the end of the write they may have left; those that it did not take are offered again.
 */
final class Upload {
  private final Exchange exchange;
  private int reportedAhead;

  Upload(Exchange exchange) {
    this.exchange = exchange;
  }

  /** Takes a call of {@code int write(ByteBuffer)}. */
  synchronized void write(Call call) {
    ByteBuffer offered = call.nullableArgument(0, ByteBuffer.class);
    if (offered == null) {
      return;
    }
    int start = offered.position();
    if (offered.remaining() > reportedAhead) {
      exchange.sent(offered.slice(start + reportedAhead, offered.remaining() - reportedAhead));
      reportedAhead = offered.remaining();
    }
    call.onReturn(() -> taken(offered.position() - start));
  }

  private synchronized void taken(int count) {
    reportedAhead -= count;
  }
}
