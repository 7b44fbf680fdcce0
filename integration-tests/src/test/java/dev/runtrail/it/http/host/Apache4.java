package dev.runtrail.it.http.host;

import static dev.runtrail.it.http.host.Quirks.Quirk.NO_HTTP2;

import java.io.IOException;
import java.io.InputStream;
import java.util.function.Consumer;
import org.apache.http.client.methods.CloseableHttpResponse;
import org.apache.http.client.methods.HttpUriRequest;
import org.apache.http.client.methods.RequestBuilder;
import org.apache.http.entity.ByteArrayEntity;
import org.apache.http.entity.InputStreamEntity;
import org.apache.http.impl.client.CloseableHttpClient;
import org.apache.http.impl.client.HttpClients;
import org.apache.http.impl.client.LaxRedirectStrategy;

/** Answers a challenge with the user in the URL. */
@Quirks(NO_HTTP2)
public final class Apache4 implements Client {
  private final CloseableHttpClient client;

  public Apache4() {
    this(
        HttpClients.custom()
            .useSystemProperties()
            .setMaxConnTotal(20)
            .setRedirectStrategy(new LaxRedirectStrategy())
            .build());
  }

  Apache4(CloseableHttpClient client) {
    this.client = client;
  }

  @Override
  public Reply send(Request request, Consumer<Runnable> cancellable) throws IOException {
    HttpUriRequest call = build(request);
    cancellable.accept(call::abort);
    CloseableHttpResponse response = client.execute(call);
    InputStream body =
        response.getEntity() == null
            ? InputStream.nullInputStream()
            : response.getEntity().getContent();
    return new Reply(response.getStatusLine().getStatusCode(), new Closing(body, response));
  }

  static HttpUriRequest build(Request request) {
    RequestBuilder builder = RequestBuilder.create(request.method()).setUri(request.uri());
    request.headers().forEach(builder::addHeader);
    if (request.body() instanceof InputStream once) {
      builder.setEntity(new InputStreamEntity(once));
    } else if (request.body() instanceof byte[] bytes) {
      builder.setEntity(new ByteArrayEntity(bytes));
    }
    return builder.build();
  }
}
