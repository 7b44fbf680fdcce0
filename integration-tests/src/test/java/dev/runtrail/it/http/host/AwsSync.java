package dev.runtrail.it.http.host;

import static dev.runtrail.it.http.host.Quirks.Quirk.CLOSE_CANCELS;
import static dev.runtrail.it.http.host.Quirks.Quirk.NO_HTTP2;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.function.Consumer;
import software.amazon.awssdk.http.AbortableInputStream;
import software.amazon.awssdk.http.ExecutableHttpRequest;
import software.amazon.awssdk.http.HttpExecuteRequest;
import software.amazon.awssdk.http.HttpExecuteResponse;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.SdkHttpMethod;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.apache.ApacheHttpClient;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;

/** The AWS SDK's blocking transports alone, which look for no credentials or region. */
@Quirks({NO_HTTP2, CLOSE_CANCELS})
public abstract class AwsSync implements Client {
  @SuppressWarnings("deprecation")
  public static final class OnApache4 extends AwsSync {
    public OnApache4() {
      // With a time-out, the JDK waits that long to abort a TLS connection.
      super(ApacheHttpClient.builder().socketTimeout(Duration.ZERO).build());
    }
  }

  public static final class OnApache5 extends AwsSync {
    public OnApache5() {
      super(Apache5HttpClient.create());
    }
  }

  private final SdkHttpClient client;

  AwsSync(SdkHttpClient client) {
    this.client = client;
  }

  @Override
  public Reply send(Request request, Consumer<Runnable> cancellable) throws IOException {
    SdkHttpRequest.Builder head =
        SdkHttpRequest.builder()
            .method(SdkHttpMethod.fromValue(request.method()))
            .uri(request.uri());
    request.headers().forEach(head::putHeader);
    HttpExecuteRequest.Builder whole = HttpExecuteRequest.builder();
    if (request.body() instanceof InputStream once) {
      head.putHeader("Transfer-Encoding", "chunked");
      whole.contentStreamProvider(() -> once);
    } else if (request.body() instanceof byte[] bytes) {
      head.putHeader("Content-Length", Integer.toString(bytes.length));
      whole.contentStreamProvider(() -> new ByteArrayInputStream(bytes));
    }
    ExecutableHttpRequest call = client.prepareRequest(whole.request(head.build()).build());
    cancellable.accept(call::abort);
    HttpExecuteResponse response = call.call();
    AbortableInputStream body =
        response.responseBody().orElseGet(AbortableInputStream::createEmpty);
    return new Reply(response.httpResponse().statusCode(), new Closing(body, body::abort));
  }
}
