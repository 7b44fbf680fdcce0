package dev.runtrail.it.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.runtrail.it.harness.Host;
import dev.runtrail.it.harness.Jdk;
import dev.runtrail.it.harness.OnEveryJdk;
import dev.runtrail.it.harness.Recording;
import dev.runtrail.it.http.host.RawServer;
import dev.runtrail.log.Gap;
import dev.runtrail.log.ProviderRequest;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandler;
import java.net.http.HttpResponse.BodyHandlers;
import java.net.http.HttpResponse.BodySubscribers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JdkClientIT {
  @TempDir Path scratch;

  static final class Endings {
    private static final String PART = "HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\nhi";
    private static final HttpClient CLIENT = HttpClient.newHttpClient();

    public static void main(String[] args) throws Exception {
      RawServer stalled = new RawServer(PART);
      CompletableFuture<Object> firstBytes = new CompletableFuture<>();
      CompletableFuture<?> call =
          CLIENT.sendAsync(
              to(stalled).build(),
              head -> BodySubscribers.ofByteArrayConsumer(firstBytes::complete));
      firstBytes.get();
      call.cancel(true);
      stalled.awaitClose();

      send(to(new RawServer("")).timeout(Duration.ofMillis(200)), BodyHandlers.ofString());
      send(
          to(new RawServer(PART)),
          head -> {
            throw new IllegalStateException();
          });
      String brotli = "HTTP/1.1 200 OK\r\nContent-Encoding: br\r\nContent-Length: 2\r\n\r\nhi";
      send(to(new RawServer(brotli)), BodyHandlers.ofString());
      Files.createFile(Path.of("end"));
    }

    private static HttpRequest.Builder to(RawServer server) {
      return HttpRequest.newBuilder(server.uri);
    }

    private static void send(HttpRequest.Builder request, BodyHandler<String> handler) {
      try {
        System.out.println(CLIENT.send(request.build(), handler).body());
      } catch (Exception e) {
        System.out.println("failed");
      }
    }
  }

  @OnEveryJdk
  void aCancelledBodyATimeOutAThrowingHandlerAndAnUnknownEncodingAreRecordedAtOnce(Jdk jdk)
      throws Exception {
    Recording recording = new Host(jdk, scratch, Endings.class).recordAsBare();

    Step step = Step.allIn(recording).get("end");
    assertThat(step.finishedInTime()).isTrue();
    assertThat(step.exchanges())
        .extracting(
            ProviderRequest::statusCode, ProviderRequest::outcome, ProviderRequest::responseBytes)
        .containsExactly(
            tuple(200L, "error", 2L),
            tuple(null, "error", null),
            tuple(200L, "error", 0L),
            tuple(200L, "ok", null));
    assertThat(recording.only(Gap.class).detail()).contains("encoding");
  }

  static final class Upgrade {
    public static void main(String[] args) throws Exception {
      String settings = "\0\0\0\4\0\0\0\0\0";
      String status200 = "\0\0\1\1\4\0\0\0\1\210";
      String data = "\0\0\2\0\1\0\0\0\1hi";
      RawServer server =
          new RawServer("HTTP/1.1 101 OK\r\nUpgrade: h2c\r\n\r\n" + settings + status200 + data);
      HttpRequest request = HttpRequest.newBuilder(server.uri).build();
      System.out.println(
          HttpClient.newHttpClient().send(request, BodyHandlers.ofString()).version());
      server.socket().close();
    }
  }

  @OnEveryJdk
  void anUpgradeToPlainHttp2IsOneExchange(Jdk jdk) throws Exception {
    Host host = new Host(jdk, scratch, Upgrade.class);

    assertThat(host.record().all(ProviderRequest.class))
        .extracting(ProviderRequest::statusCode, ProviderRequest::responseBytes)
        .containsExactly(tuple(200L, 2L));
    assertThat(host.output().stdout()).isEqualTo("HTTP_2\n");
  }

  static final class Idle {
    public static void main(String[] args) {}
  }

  @Test
  void aHostThatSendsNothingLoadsNoClientAndNoParser() throws Exception {
    Host host = new Host(Jdk.current(), scratch, Idle.class).jvmOptions("-verbose:class");

    assertThat(host.run().stdout().lines().toList())
        .anyMatch(line -> line.contains("JdkClientHooks"))
        .noneMatch(
            line -> line.matches(".*(net\\.http\\.|jackson|HttpURLConnection|SocketImpl).*"));
  }
}
