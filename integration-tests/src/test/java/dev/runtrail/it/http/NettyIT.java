package dev.runtrail.it.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.runtrail.it.harness.Host;
import dev.runtrail.it.harness.Jdk;
import dev.runtrail.it.harness.Recording;
import dev.runtrail.it.http.host.NettyMessagesHost;
import dev.runtrail.it.http.host.NettyRefusalHost;
import dev.runtrail.it.http.host.UnreadHost;
import dev.runtrail.log.FileRead;
import dev.runtrail.log.Gap;
import dev.runtrail.log.Hasher;
import dev.runtrail.log.ProviderRequest;
import java.nio.file.Path;
import org.assertj.core.groups.Tuple;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What only Netty can do. In each host the server is Netty too, and must leave no record. */
class NettyIT {
  @TempDir Path scratch;

  @Test
  void readsEveryFormOfBodyAndPairsEachResponseWithItsRequest() throws Exception {
    Host host = Library.REACTOR_NETTY.host(Jdk.current(), scratch, NettyMessagesHost.class);
    Recording recording = host.agentOptions("hashKey=none").recordAsBare();

    assertThat(host.output().stdout())
        .contains("100 ", "HTTP/2.0 upgraded", "ReadTimeoutException");
    assertThat(recording.all(ProviderRequest.class))
        .allMatch(exchange -> exchange.origin().startsWith("http://127.0.0.1:"))
        .extracting(
            ProviderRequest::statusCode,
            ProviderRequest::outcome,
            ProviderRequest::requestHash,
            ProviderRequest::responseHash)
        .containsExactly(
            echoed("composite"),
            echoed("direct"),
            echoed("bare parts"),
            echoed("continued"),
            echoed("opened"),
            echoed("unopened"),
            tuple(200L, "ok", null, hash("..")),
            echoed("upgraded"),
            echoed("second"),
            tuple(200L, "ok", hash(""), hash("no length")),
            tuple(200L, "error", hash(""), hash("stalled")));
    assertThat(recording.only(Gap.class).detail()).contains("FileRegion");
    assertThat(recording.all(FileRead.class))
        .filteredOn(read -> read.file().path().endsWith("/upload"))
        .hasSize(3);
  }

  @Test
  void aRefusedRequestFailsAloneAndLeaksNoBuffer() throws Exception {
    Host host = Library.REACTOR_NETTY.host(Jdk.current(), scratch, NettyRefusalHost.class);

    assertThat(
            host.run()
                .stdout()
                .replaceAll("(?m)\\S*IOException: Runtrail cannot.*", "refused")
                .replaceAll("\\S*PrematureClose.*", "stream closed")
                .lines())
        .containsExactly(
            "sibling: before",
            "HTTP/1.1: refused",
            "references: 0",
            "HTTP/2: stream closed",
            "sibling: after",
            "references: 0",
            "new connection: refused");
  }

  @Test
  void whatNoExchangeShowsIsNeverSilentAndNoPasswordPassesForAHost() throws Exception {
    Host host = Library.REACTOR_NETTY.host(Jdk.current(), scratch, UnreadHost.class);
    try (Proxy proxy = new Proxy()) {
      Recording recording = host.arguments(Integer.toString(proxy.port())).record();

      assertThat(host.output().exitCode()).as("%s", host.output()).isZero();
      assertThat(recording.only(Gap.class).detail()).contains("went on after its response");
      assertThat(recording.text()).contains("http://invalid").doesNotContain("hunter2");
      assertThat(recording.report())
          .containsOnlyOnce("a proxy for")
          .contains("a proxy for 127.0.0.1:" + host.output().stdout());
    }
  }

  private static Tuple echoed(String body) {
    return tuple(200L, "ok", hash(body), hash(body));
  }

  private static String hash(String body) {
    return Hasher.plain().update(body.getBytes(UTF_8)).finish();
  }
}
