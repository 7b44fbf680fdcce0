package dev.runtrail.it.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.runtrail.it.harness.Host;
import dev.runtrail.it.harness.Jdk;
import dev.runtrail.it.harness.Recording;
import dev.runtrail.it.http.host.NativeTransportHost;
import dev.runtrail.it.http.host.UnexplainedHost;
import dev.runtrail.log.Begin;
import dev.runtrail.log.Gap;
import dev.runtrail.log.NetConnect;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(
    value = OS.LINUX,
    architectures = "amd64",
    disabledReason = "needs Netty's native code")
class SilentConnectionsIT {
  @TempDir Path scratch;

  @Test
  void eachNativeTransportGivesOneRecordForEachAttemptAndNoGap() throws Exception {
    InetAddress loopback = InetAddress.getLoopbackAddress();
    try (ServerSocket listening = new ServerSocket(0, 50, loopback);
        Socket refusing = new Socket()) {
      refusing.bind(new InetSocketAddress(loopback, 0));
      long open = listening.getLocalPort();
      long closed = refusing.getLocalPort();
      Host host = new Host(Jdk.current(), scratch, NativeTransportHost.class).libraries("/netty-");
      Recording recording = host.arguments("" + open, "" + closed).recordAsBare();

      List<String> transports = host.output().stdout().lines().toList();
      List<NetConnect> each =
          List.of(
              new NetConnect("127.0.0.1", "127.0.0.1", open, "ok", "Netty", null),
              new NetConnect("127.0.0.1", "127.0.0.1", closed, "error", "Netty", null),
              new NetConnect("socket", null, null, "ok", "Netty", null),
              new NetConnect("absent", null, null, "error", "Netty", null),
              new NetConnect("127.0.0.1", "127.0.0.1", open, "ok", "Netty", null));
      assertThat(transports).as("%s", host.output()).contains("epoll");
      assertThat(recording.all(NetConnect.class))
          .isEqualTo(transports.stream().flatMap(transport -> each.stream()).toList());
      assertThat(recording.all(Gap.class)).isEmpty();
      assumeTrue(transports.contains("io_uring"), "this kernel allows no io_uring");
    }
  }

  @Test
  void theReportListsWebSocketsGrpcAndARelocatedClientBesideHookedCalls() throws Exception {
    Host host = Library.REACTOR_NETTY.host(Jdk.current(), scratch, UnexplainedHost.class);
    Recording recording =
        host.libraries("/grpc-(api|core|stub|util|netty)|guava|perfmark").record();
    String[] ports = host.output().stdout().split(" ", -1);
    String report = recording.report();

    assertThat(host.output().stderr()).contains("UNIMPLEMENTED");
    assertThat(recording.all(Begin.class)).extracting(Begin::via).containsOnlyOnce("socket");
    assertThat(recording.all(Gap.class))
        .extracting(Gap::detail)
        .contains("a file that Netty opened", "a QUIC connection that Netty made")
        .noneMatch(detail -> detail.contains("transport_native"));
    String section = report.split("no recorded request explains", -1)[1].split("#", -1)[0];
    assertThat(section.strip().lines().map(row -> row.strip().replaceAll(" +", " ")))
        .containsExactly(
            "upgraded 127.0.0.1:" + ports[0] + " (2 times)",
            "ok 127.0.0.1:" + ports[0],
            "ok 127.0.0.1:" + ports[1]);
  }
}
