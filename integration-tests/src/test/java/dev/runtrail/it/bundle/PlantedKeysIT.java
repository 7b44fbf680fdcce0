package dev.runtrail.it.bundle;

import static dev.runtrail.it.harness.Contents.marker;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.runtrail.it.harness.Contents;
import dev.runtrail.it.harness.Host;
import dev.runtrail.it.harness.Jdk;
import dev.runtrail.it.harness.Recording;
import dev.runtrail.log.Gap;
import dev.runtrail.log.HashKey;
import dev.runtrail.log.ProviderRequest;
import dev.runtrail.log.Redaction;
import dev.runtrail.log.Role;
import dev.runtrail.log.WorkspaceChange;
import dev.runtrail.verify.Entry;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Each key takes another route into a payload. None may be left on disk, and none is kept from the
 * wire.
 */
class PlantedKeysIT {
  private static final String ENVIRONMENT = "env7Qx41LmZp09aaBv3T";
  private static final String CHILD_ENVIRONMENT = "kid2Wd83NnRs55bbHy6U";
  private static final String HEADER = "hdr5Ke27PoTu18ccJz4V";
  private static final String URL = "url9Rf63QpVw72ddKa8W";
  private static final String READ_DOTENV = "dot1Sg94RqXy36eeLb2X";
  private static final String CAT_DOTENV = "cat4Th58SrZa81ffMc7Y";
  private static final String MADE_DOTENV = "new8Ui12TsBc47ggNd3Z";
  private static final String OUTSIDE_DOTENV = "out6Wk20VuFg58iiPf9C";
  private static final String SESSION = "ses3Vj76UtDe93hhOe5A";
  private static final String POINTED = "ada.planted@example.org";
  private static final String PADDING = "padding\n".repeat(20_000);
  private static final String PROMPT =
      "{\"user\":{\"email\":\"%s\"},\"text\":\"%s %s\"}"
          .formatted(POINTED, ENVIRONMENT, READ_DOTENV);
  private static final String ANSWER =
      "{\"echo\":\"%s\",\"a\":[{\"b\":{\"session_token\":\"%1$s\"}}]}".formatted(SESSION);

  static class Leaks {
    public static void main(String[] arguments) throws Exception {
      String key = Files.readString(Path.of("config")).lines().findFirst().orElseThrow();
      Files.writeString(Path.of("early"), POINTED + " " + SESSION + " " + URL);
      sh("cat ignored/.env; echo $PLANTED_API_KEY $CHILD_TOKEN >&2");
      sh("echo MADE_SECRET=$(cat ../made) | tee .env.new");
      sh("cut -d= -f2 ../.env");
      Files.readString(Path.of(".env"));
      Files.readString(Path.of("audit/hash.key"));
      Files.writeString(Path.of("split"), PADDING + ENVIRONMENT.substring(0, 4));
      Files.writeString(Path.of("split"), ENVIRONMENT.substring(4), APPEND);
      HttpRequest request =
          HttpRequest.newBuilder(URI.create(arguments[0] + "/v1/chat?api_key=" + URL + "&n=1"))
              .header("Authorization", "Bearer " + key)
              .POST(HttpRequest.BodyPublishers.ofString(PROMPT))
              .build();
      HttpResponse<InputStream> response =
          HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofInputStream());
      new GZIPInputStream(response.body()).transferTo(System.out);
    }

    static void sh(String script) throws Exception {
      ProcessBuilder builder = new ProcessBuilder("sh", "-c", script);
      builder.environment().put("CHILD_TOKEN", CHILD_ENVIRONMENT);
      Process child = builder.start();
      child.getInputStream().transferTo(System.out);
      child.getErrorStream().transferTo(System.out);
      child.waitFor();
    }
  }

  private final List<String> received = new CopyOnWriteArrayList<>();

  @Test
  void noByteOfTheBundleHoldsOneAndTheServerGetsThemAll(@TempDir Path scratch) throws Exception {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::answer);
    server.start();
    String origin = "http://127.0.0.1:" + server.getAddress().getPort();
    Files.writeString(scratch.resolve("made"), MADE_DOTENV);
    Files.writeString(scratch.resolve(".env"), "FAR_SECRET=" + OUTSIDE_DOTENV);
    Host host =
        new Host(Jdk.current(), scratch, Leaks.class)
            .agentOptions("capture=full,redact=/user/email,dir=audit")
            .environment("PLANTED_API_KEY", ENVIRONMENT)
            .arguments(origin)
            .setUp(PlantedKeysIT::fill);
    try {
      host.run();
    } finally {
      server.stop(0);
    }

    assertThat(received).containsExactly("api_key=" + URL + "&n=1", "Bearer " + HEADER, PROMPT);
    assertThat(host.output().stdout())
        .contains(CAT_DOTENV, CHILD_ENVIRONMENT, MADE_DOTENV, OUTSIDE_DOTENV)
        .endsWith(ANSWER);
    Path logs = host.workspace().resolve("audit");
    Recording recording = Recording.allIn(logs).get(0);
    Contents bundle = Contents.of(recording);
    StringBuilder disk = new StringBuilder(recording.text());
    for (Path file : bundle.files()) {
      disk.append(Files.readString(file, ISO_8859_1).replace(PADDING, ""));
    }
    assertThat(disk)
        .doesNotContain(
            ENVIRONMENT.substring(4),
            CHILD_ENVIRONMENT,
            HEADER,
            URL,
            READ_DOTENV,
            CAT_DOTENV,
            MADE_DOTENV,
            OUTSIDE_DOTENV,
            SESSION,
            POINTED,
            Files.readString(logs.resolve("hash.key")).strip());
    assertThat(recording.all(Gap.class)).isEmpty();
    assertThat(recording.all(Redaction.class))
        .as("only config and early came before their keys")
        .hasSizeBetween(2, 4);
    assertThat(bundle.ofFile("config"))
        .containsExactly(Map.of(Role.CONTENT, marker(HEADER) + "\n" + PADDING));
    assertThat(bundle.text(bundle.entries().get(0), Role.TREE)).doesNotContain("/audit");
    assertThat(recording.all(WorkspaceChange.class))
        .extracting(WorkspaceChange::path)
        .containsExactly(host.workspace() + "/.env.new");

    Entry exchange = bundle.records(ProviderRequest.TYPE).get(0);
    assertThat(bundle.text(exchange, Role.REQUEST_HEAD))
        .contains(
            "\"method\":\"POST\"",
            origin + "/v1/chat?api_key=" + marker(URL) + "&n=1",
            marker(HEADER));
    assertThat(bundle.text(exchange, Role.RESPONSE_HEAD)).contains("\"status\":200");
    assertThat(bundle.text(exchange, Role.RESPONSE))
        .isEqualTo(ANSWER.replace(SESSION, marker(SESSION)));
    assertThat(recording.only(ProviderRequest.class).requestHash())
        .isEqualTo(
            HashKey.load(logs.resolve("hash.key"))
                .newHasher()
                .update(PROMPT.getBytes(UTF_8))
                .finish());
  }

  private static void fill(Path workspace) throws IOException {
    Files.writeString(workspace.resolve("config"), HEADER + "\n" + PADDING);
    Files.writeString(workspace.resolve(".env"), "DB_PASSWORD=" + READ_DOTENV + "\n");
    Files.writeString(workspace.resolve(".gitignore"), "ignored/\n");
    Files.createDirectory(workspace.resolve("ignored"));
    Files.writeString(workspace.resolve("ignored/.env"), "OTHER_TOKEN=" + CAT_DOTENV + "\n");
  }

  private void answer(HttpExchange exchange) throws IOException {
    received.add(exchange.getRequestURI().getRawQuery());
    received.add(exchange.getRequestHeaders().getFirst("Authorization"));
    received.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
    exchange.getResponseHeaders().add("Content-Encoding", "gzip");
    exchange.sendResponseHeaders(200, 0);
    try (OutputStream body = new GZIPOutputStream(exchange.getResponseBody())) {
      body.write(ANSWER.getBytes(UTF_8));
    }
  }
}
