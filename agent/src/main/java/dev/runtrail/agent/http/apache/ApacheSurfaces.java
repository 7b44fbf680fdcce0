package dev.runtrail.agent.http.apache;

import dev.runtrail.agent.hook.Surface;
import dev.runtrail.capture.Recorder;
import dev.runtrail.capture.http.Exchanges;

/** Stands apart from the tables, so that a host without these clients loads none of them. */
public final class ApacheSurfaces {
  private static final String CLIENT_4 = "Apache HttpClient 4";
  private static final String CLIENT_5 = "Apache HttpClient 5";

  private ApacheSurfaces() {}

  public static Surface classic4(Recorder recorder) {
    return Surface.onDemand(
        CLIENT_4,
        "org.apache.http.client.HttpClient",
        "org.apache.http.",
        () -> ClassicHooks.version4(new Exchanges(recorder, CLIENT_4)));
  }

  public static Surface async4(Recorder recorder) {
    return Surface.onDemand(
        CLIENT_4 + " async",
        "org.apache.http.nio.client.HttpAsyncClient",
        "org.apache.http.",
        () -> Async4Hooks.table(new Exchanges(recorder, CLIENT_4)));
  }

  public static Surface classic5(Recorder recorder) {
    return Surface.onDemand(
        CLIENT_5,
        "org.apache.hc.client5.http.classic.HttpClient",
        "org.apache.hc.",
        () -> ClassicHooks.version5(new Exchanges(recorder, CLIENT_5)));
  }

  public static Surface async5(Recorder recorder) {
    return Surface.onDemand(
        CLIENT_5 + " async",
        "org.apache.hc.client5.http.async.HttpAsyncClient",
        "org.apache.hc.",
        () -> Async5Hooks.table(new Exchanges(recorder, CLIENT_5)));
  }
}
