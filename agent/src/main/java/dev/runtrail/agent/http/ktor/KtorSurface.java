package dev.runtrail.agent.http.ktor;

import dev.runtrail.agent.hook.Surface;
import dev.runtrail.capture.Recorder;
import dev.runtrail.capture.http.Exchanges;

/** Stands apart from the table, so that a host without Ktor does not load it. */
public final class KtorSurface {
  private static final String CLIENT = "Ktor CIO";

  private KtorSurface() {}

  public static Surface cio(Recorder recorder) {
    return Surface.onDemand(
        CLIENT,
        "io.ktor.client.engine.cio.CIOEngine",
        "io.ktor.",
        () -> CioHooks.table(new Exchanges(recorder, CLIENT)));
  }
}
