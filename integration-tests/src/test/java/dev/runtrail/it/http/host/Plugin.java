package dev.runtrail.it.http.host;

import java.net.URI;
import java.util.Map;
import java.util.concurrent.Callable;
import okhttp3.internal.concurrent.TaskRunner;

/** Makes one call with OkHttp, then stops the threads that would keep its loader alive. */
public record Plugin(URI uri) implements Callable<String> {
  @Override
  public String call() throws Exception {
    OkHttp okHttp = new OkHttp();
    okHttp.send(new Client.Request("GET", uri, Map.of(), null), cancel -> {}).body().readAllBytes();
    okHttp.client.connectionPool().evictAll();
    ((TaskRunner.RealBackend) TaskRunner.INSTANCE.getBackend()).shutdown();
    return (String) okhttp3.OkHttp.class.getField("VERSION").get(null);
  }
}
