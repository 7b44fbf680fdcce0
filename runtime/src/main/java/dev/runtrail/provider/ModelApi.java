package dev.runtrail.provider;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One API's wire format. It is known by path and body, since proxies make hosts meaningless. */
interface ModelApi {
  boolean serves(String path);

  /** JSON pointers to the only members that are kept from either body. */
  Set<String> pointers();

  /** False if a streamed event, given as text, need not be parsed. */
  boolean mayAddTo(Found response, String event);

  /** Null if the bodies show that the path matched by chance. */
  @Nullable Usage usage(String path, Found request, Found response);

  /** Whether a stream has had its last event. */
  boolean isOver(Found response, String lastShortEvent);
}
