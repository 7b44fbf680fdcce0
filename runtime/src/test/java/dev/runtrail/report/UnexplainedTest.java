package dev.runtrail.report;

import static dev.runtrail.report.Reports.section;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runtrail.log.Begin;
import dev.runtrail.log.Event;
import dev.runtrail.log.Field;
import dev.runtrail.log.NetConnect;
import dev.runtrail.log.ProviderRequest;
import dev.runtrail.log.SampleRequest;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class UnexplainedTest {
  @Test
  void aHookedCallDoesNotHideAnotherConnectionToItsServer() throws IOException {
    assertThat(
            listed(
                connect("api.example", 443, "OkHttp"),
                exchange("OkHttp", "https://api.example", 200),
                connect("api.example", 443, null),
                connect("api.example", 443, "Netty")))
        .containsExactly(
            "ok api.example:443 (192.0.2.1:443)", "ok api.example:443 (192.0.2.1:443, Netty)");
  }

  @Test
  void proxiesAndSparePooledConnectionsGiveNoAlarm() throws IOException {
    assertThat(
            listed(
                connect("proxy", 3128, "OkHttp"),
                exchange("OkHttp", "https://api.example", 200),
                connect("SOCKS", 1080, "Netty"),
                begin("https://far.example", "socks:1080"),
                new NetConnect("/run/api.sock", null, null, "ok", "Netty", null),
                begin("http://localhost", "/run/api.sock"),
                connect("0:0:0:0:0:0:0:1", 81, "Netty"),
                connect("0:0:0:0:0:0:0:1", 81, "Netty"),
                exchange("Netty", "http://[::1]:81", 200)))
        .isEmpty();
  }

  @Test
  void aRequestThatNeverFinishedStillExplainsItsConnection() throws IOException {
    assertThat(
            listed(
                begin("http://slow", null),
                connect("slow", 80, "Netty"),
                connect("slow", 80, "HttpClient"),
                connect("slow", 6379, "Netty")))
        .containsExactly("ok slow:6379 (192.0.2.1:6379, Netty)");
  }

  @Test
  void aClientThatLeftNoExchangeExplainsNothing() throws IOException {
    assertThat(
            listed(
                connect("192.0.2.1", 80, "OkHttp"),
                exchange("HttpClient", "http://192.0.2.1", 200)))
        .containsExactly("ok 192.0.2.1:80 (OkHttp)");
  }

  @Test
  void aHandshakeDoesNotExplainTheMessagesAfterIt() throws IOException {
    Event[] events = {
      connect("api.example", 443, "OkHttp"),
      exchange("OkHttp", "https://api.example", 200),
      exchange("OkHttp", "https://api.example", 101)
    };
    assertThat(listed(events)).containsExactly("upgraded api.example:443");
    assertThat(Reports.of(events))
        .contains("unexplained connections to 1 endpoint", "other connections were not seen");
  }

  @Test
  void aLogThatNamesNoClientsIsJudgedByEndpoints() throws IOException {
    assertThat(
            listed(
                connect("api", 443, null),
                connect("db", 5432, null),
                exchange("OkHttp", "https://api", 200)))
        .containsExactly("ok db:5432 (192.0.2.1:5432)");
  }

  private static List<String> listed(Event... events) throws IOException {
    String title = "Connections that no recorded request explains";
    String report = Reports.of(events);
    return report.contains(title) ? section(report, title) : List.of();
  }

  private static NetConnect connect(String host, long port, @Nullable String client) {
    return new NetConnect(host, "192.0.2.1", port, "ok", client, null);
  }

  private static Begin begin(String origin, @Nullable String via) {
    return Begin.ofRequest(origin, via);
  }

  private static ProviderRequest exchange(String client, String origin, long status) {
    return SampleRequest.to(origin)
        .with(Field.CLIENT, client)
        .with(Field.STATUS_CODE, status)
        .build();
  }
}
