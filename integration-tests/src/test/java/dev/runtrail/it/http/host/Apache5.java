package dev.runtrail.it.http.host;

import static dev.runtrail.it.http.host.Quirks.Quirk.NO_HTTP2;

import java.io.IOException;
import java.io.InputStream;
import java.net.ProxySelector;
import java.util.function.Consumer;
import org.apache.hc.client5.http.HttpRequestRetryStrategy;
import org.apache.hc.client5.http.auth.CredentialsProvider;
import org.apache.hc.client5.http.auth.UsernamePasswordCredentials;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.client5.http.impl.DefaultHttpRequestRetryStrategy;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.CloseableHttpResponse;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.routing.SystemDefaultRoutePlanner;
import org.apache.hc.core5.http.HttpRequest;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.http.io.entity.InputStreamEntity;
import org.apache.hc.core5.http.protocol.HttpContext;
import org.apache.hc.core5.http.protocol.HttpCoreContext;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.util.TimeValue;

@Quirks(NO_HTTP2)
public final class Apache5 implements Client {
  static final CredentialsProvider PASSWORD =
      (scope, context) -> new UsernamePasswordCredentials("user", Bodies.SECRET.toCharArray());
  static final HttpRequestRetryStrategy RETRY_AT_ONCE =
      new DefaultHttpRequestRetryStrategy(1, TimeValue.ofMilliseconds(1)) {
        /** The async client would also retry a call whose answer was cut short. */
        @Override
        public boolean retryRequest(
            HttpRequest request, IOException cause, int count, HttpContext context) {
          return HttpCoreContext.cast(context).getResponse() == null
              && super.retryRequest(request, cause, count, context);
        }
      };

  private final CloseableHttpClient client =
      HttpClients.custom()
          .setRoutePlanner(new SystemDefaultRoutePlanner(ProxySelector.getDefault()))
          .setDefaultCredentialsProvider(PASSWORD)
          .setRetryStrategy(RETRY_AT_ONCE)
          .build();

  @Override
  public Reply send(Request request, Consumer<Runnable> cancellable) throws IOException {
    HttpUriRequestBase call = new HttpUriRequestBase(request.method(), request.uriWithoutUser());
    request.headers().forEach(call::addHeader);
    if (request.body() instanceof InputStream once) {
      call.setEntity(new InputStreamEntity(once, null));
    } else if (request.body() instanceof byte[] bytes) {
      call.setEntity(new ByteArrayEntity(bytes, null));
    }
    cancellable.accept(call::cancel);
    CloseableHttpResponse response =
        CloseableHttpResponse.adapt(client.executeOpen(null, call, null));
    InputStream body =
        response.getEntity() == null
            ? InputStream.nullInputStream()
            : response.getEntity().getContent();
    return new Reply(
        response.getCode(), new Closing(body, () -> response.close(CloseMode.IMMEDIATE)));
  }
}
