package dev.runtrail.it.http.host;

import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** How a {@link Client}'s library differs from the rest, with or without the agent. */
@Inherited
@Retention(RetentionPolicy.RUNTIME)
public @interface Quirks {
  enum Quirk {
    NO_HTTP2,
    /** A request is made only once there is a connection for it. */
    CONNECTS_FIRST,
    /** The only way to give up a response is to cancel the call. */
    CLOSE_CANCELS,
    /** A response that is given up stays open until its next bytes come. */
    CLOSE_IS_LATE,
    /** A cancelled call is wound up on another thread, after its caller has gone on. */
    CANCEL_IS_LATE
  }

  Quirk[] value();
}
