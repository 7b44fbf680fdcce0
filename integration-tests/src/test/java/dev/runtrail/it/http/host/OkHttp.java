package dev.runtrail.it.http.host;

import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.logging.Level;
import java.util.logging.Logger;
import okhttp3.Call;
import okhttp3.Credentials;
import okhttp3.Headers;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.RequestBody;
import okhttp3.Response;
import okio.BufferedSink;
import okio.Okio;

/** Uses only what versions 4 and 5 share. */
public final class OkHttp implements Client {
  /** Whether it warns of the response that is never read depends on when the GC runs. */
  private static final Logger LOG = Logger.getLogger(OkHttpClient.class.getName());

  static {
    LOG.setLevel(Level.SEVERE);
  }

  final OkHttpClient client =
      new OkHttpClient.Builder()
          .readTimeout(Duration.ZERO)
          .writeTimeout(Duration.ZERO)
          .authenticator(
              (route, challenge) ->
                  challenge
                      .request()
                      .newBuilder()
                      .header("Authorization", Credentials.basic("user", Bodies.SECRET))
                      .build())
          .build();

  @Override
  public Reply send(Request request, Consumer<Runnable> cancellable) throws IOException {
    Call call =
        client.newCall(
            new okhttp3.Request.Builder()
                .url(request.uri().toString())
                .headers(Headers.of(request.headers()))
                .method(request.method(), body(request.body()))
                .build());
    cancellable.accept(call::cancel);
    Response response = call.execute();
    return new Reply(response.code(), response.body().byteStream());
  }

  private static RequestBody body(Object body) {
    if (!(body instanceof InputStream once)) {
      return body == null ? null : RequestBody.create((byte[]) body);
    }
    return new RequestBody() {
      @Override
      public MediaType contentType() {
        return null;
      }

      @Override
      public boolean isOneShot() {
        return true;
      }

      @Override
      public void writeTo(BufferedSink sink) throws IOException {
        sink.writeAll(Okio.source(once));
      }
    };
  }
}
