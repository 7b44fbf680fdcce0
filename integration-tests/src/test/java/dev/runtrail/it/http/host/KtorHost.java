package dev.runtrail.it.http.host;

import io.ktor.client.engine.cio.CIO;
import io.ktor.server.engine.EmbeddedServerKt;
import io.ktor.server.engine.EngineConnectorConfig;
import java.util.List;
import java.util.Map;
import kotlin.Unit;
import kotlin.coroutines.EmptyCoroutineContext;
import kotlinx.coroutines.BuildersKt;

/** Argument: an origin. Uses CIO's less common routes, then calls Ktor's own server. */
public final class KtorHost {
  private KtorHost() {}

  public static void main(String[] args) throws Exception {
    for (String scenario : List.of("GET", "NO_CONTENT", "SERVER_ERROR")) {
      // A client for each, since Ktor 3.2 closes a pipeline after its first request.
      Client pipelining = new Ktor(CIO.INSTANCE, engine -> engine.setPipelining(true)) {};
      new Caller(pipelining, args[0], scenario).get();
    }

    Caller polite = new Caller(new Ktor.OnCio(), args[0], "CHAT");
    polite.read(polite.send("POST", Map.of("Expect", "100-continue"), Scenario.prompt()));

    var server =
        EmbeddedServerKt.embeddedServer(
                io.ktor.server.cio.CIO.INSTANCE,
                0,
                "127.0.0.1",
                List.of(),
                (app, next) -> Unit.INSTANCE)
            .start(false);
    List<? extends EngineConnectorConfig> bound =
        BuildersKt.runBlocking(
            EmptyCoroutineContext.INSTANCE,
            (scope, next) -> server.getEngine().resolvedConnectors(next));
    new Caller(new Ktor.OnCio(), "http://127.0.0.1:" + bound.get(0).getPort(), "GET").get();
    System.exit(0);
  }
}
