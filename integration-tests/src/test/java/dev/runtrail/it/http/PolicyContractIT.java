package dev.runtrail.it.http;

import static dev.runtrail.it.http.host.PolicyHost.KEY;
import static dev.runtrail.it.http.host.PolicyHost.TOKEN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runtrail.it.harness.Host;
import dev.runtrail.it.harness.Jdk;
import dev.runtrail.it.harness.OnEveryJdk;
import dev.runtrail.it.harness.Policies;
import dev.runtrail.it.harness.Recording;
import dev.runtrail.it.http.host.Bodies;
import dev.runtrail.it.http.host.ConnectingHost;
import dev.runtrail.it.http.host.PolicyHost;
import dev.runtrail.log.Act;
import dev.runtrail.log.NetConnect;
import dev.runtrail.log.Outcome;
import dev.runtrail.log.PolicyViolation;
import dev.runtrail.log.ProviderRequest;
import dev.runtrail.log.RunEnd;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.URI;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import mockwebserver3.Dispatcher;
import mockwebserver3.MockResponse;
import mockwebserver3.RecordedRequest;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** How every {@link Library}, and every kind of socket, obeys rules on the network. */
class PolicyContractIT {
  private static final String UNINSPECTABLE = "runtrail:uninspectable";
  private static final List<String> ON_EACH_ORIGIN =
      List.of(
          "whole: 200",
          "model: no-banned",
          "body: no-env",
          "stream: no-env",
          "header: no-env",
          "url: no-vault",
          "key elsewhere: no-env",
          "encoded: " + UNINSPECTABLE,
          "too large: " + UNINSPECTABLE,
          "streamed: 200",
          "sibling: 200");

  /** Keeps one request waiting while the others come. */
  private static final class Answers extends Dispatcher {
    final List<String> seen = new CopyOnWriteArrayList<>();
    private final Semaphore waiting = new Semaphore(0);
    private final Semaphore woken = new Semaphore(0);

    @Override
    public MockResponse dispatch(RecordedRequest request) throws InterruptedException {
      String path = request.getUrl().encodedPath();
      boolean isPrompt =
          request.getBody() != null && request.getBody().utf8().equals(Bodies.PROMPT);
      seen.add(isPrompt ? "prompt" : path);
      switch (path) {
        case "/wait" -> {
          waiting.release();
          woken.acquire();
        }
        case "/once-waiting" -> waiting.acquire();
        case "/wake" -> woken.release();
        default -> {}
      }
      return new MockResponse.Builder().body("{}").build();
    }
  }

  @TempDir Path scratch;
  @AutoClose final Servers servers = new Servers();
  private final Answers answers = new Answers();
  private final int plainPort = URI.create(servers.plain(answers)).getPort();
  @AutoClose final Tap allowed = new Tap(plainPort);
  @AutoClose final Tap denied = new Tap(plainPort);

  PolicyContractIT() throws IOException {}

  @ParameterizedTest
  @EnumSource
  void nothingOfARefusedRequestLeavesAndTheOthersArriveWhole(Library library) throws Exception {
    Path vault = Files.createDirectory(scratch.resolve("vault"));
    Files.writeString(scratch.resolve("hosts.yml"), "token: " + TOKEN + "\n");
    Files.createSymbolicLink(vault.resolve("link"), scratch.resolve("hosts.yml"));
    List<Jdk> jdks = Jdk.all();
    Host host =
        library
            .host(jdks.get((library.ordinal() + 1) % jdks.size()), scratch, PolicyHost.class)
            .jvmOptions("-XX:+UseG1GC", "-Xmx128m")
            .arguments(
                "127.0.0.1:" + denied.port(),
                "http://localhost:" + allowed.port(),
                servers.http2(answers))
            .setUp(workspace -> Files.writeString(workspace.resolve(".env"), "API_KEY=" + KEY));
    servers.introduceTo(host, scratch);

    Recording recording =
        enforce(
            host,
            "not-there deny connect 127.0.0.1:" + denied.port(),
            "by-address allow connect 127.0.0.1",
            "no-egress deny connect *",
            "no-banned deny model banned",
            "no-env deny send .env",
            "no-vault deny send " + vault + "/**");

    List<String> steps = new ArrayList<>(List.of("denied: not-there"));
    steps.addAll(ON_EACH_ORIGIN);
    steps.addAll(ON_EACH_ORIGIN);
    steps.addAll(Collections.nCopies(2, "denied behind a proxy: not-there"));
    steps.add("allowed behind a proxy: 200");
    assertThat(host.output().stdout().lines())
        .as("%s", host.output())
        .containsExactlyElementsOf(steps);
    assertThat(denied.received()).isEmpty();
    assertThat(String.join("", allowed.received()).split("HTTP/1.1\r\n", -1))
        .as("around five heads")
        .hasSize(6);
    assertThat(answers.seen)
        .containsExactlyInAnyOrder(
            "prompt",
            "/wait",
            "/once-waiting",
            "prompt",
            "/wake",
            "prompt",
            "/wait",
            "/once-waiting",
            "prompt",
            "/wake",
            "prompt");
    assertLogged(recording, host, steps);
  }

  private static void assertLogged(Recording recording, Host host, List<String> steps)
      throws Exception {
    assertThat(recording.all(PolicyViolation.class))
        .extracting(PolicyViolation::rule)
        .containsExactlyElementsOf(
            steps.stream()
                .map(step -> step.split(": ", 2)[1])
                .filter(end -> !end.equals("200"))
                .toList());
    assertThat(recording.unfinished()).isEmpty();
    assertThat(recording.text()).doesNotContain(KEY, TOKEN);
    List<ProviderRequest> requests = recording.all(ProviderRequest.class);
    assertThat(requests).noneMatch(request -> request.outcome().equals(Outcome.ERROR));
    assertThat(requests)
        .filteredOn(request -> request.model().equals("banned"))
        .hasSize(2)
        .allMatch(ProviderRequest::isBlocked);
    Act sendsEnv = Act.named(Act.Kind.SEND, host.workspace() + "/.env");
    assertThat(requests)
        .filteredOn(request -> request.acts().contains(sendsEnv))
        .hasSize(8)
        .allMatch(ProviderRequest::isBlocked);
    assertThat(requests)
        .filteredOn(request -> !request.isBlocked() && request.model().equals("gpt"))
        .extracting(ProviderRequest::requestHash)
        .containsExactlyElementsOf(Collections.nCopies(5, Hashes.keyedAs(host).of(Bodies.PROMPT)));
    assertThat(recording.only(RunEnd.class).iterations()).isEqualTo(5);
  }

  @OnEveryJdk
  void noKindOfSocketReachesADeniedServer(Jdk jdk) throws Exception {
    Path path = scratch.resolve("s");
    try (ServerSocketChannel unix = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
      unix.bind(UnixDomainSocketAddress.of(path)).configureBlocking(false);
      Host host =
          new Host(jdk, scratch, ConnectingHost.class)
              .arguments("" + denied.port(), "" + allowed.port(), path.toString());
      Library.NETTY_4_2.jars().forEach(host::classPath);

      Recording recording =
          enforce(
              host,
              "not-there deny connect 127.0.0.1:" + denied.port(),
              "by-name allow connect localhost",
              "no-egress deny connect *");

      List<String> steps = host.output().stdout().lines().toList();
      assertThat(steps.subList(0, 11))
          .as("%s", host.output())
          .allMatch(step -> step.endsWith(": not-there"));
      assertThat(steps.subList(11, steps.size()))
          .containsExactly("unix: no-egress", "by name: true", "without the name: no-egress");
      assertThat(denied.received()).isEmpty();
      assertThat(unix.accept()).isNull();
      assertThat(recording.all(PolicyViolation.class)).hasSize(13);
      assertThat(recording.only(NetConnect.class).port()).isEqualTo(allowed.port());
    }
  }

  private Recording enforce(Host host, String... rules) throws Exception {
    return host.agentOptions(Policies.option(scratch, rules)).record();
  }
}
