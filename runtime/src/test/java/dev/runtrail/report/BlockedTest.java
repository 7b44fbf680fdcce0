package dev.runtrail.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.runtrail.log.Carried;
import dev.runtrail.log.Field;
import dev.runtrail.log.NetConnect;
import dev.runtrail.log.Outcome;
import dev.runtrail.log.ProviderRequest;
import dev.runtrail.log.SampleRequest;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class BlockedTest {
  @Test
  void aBlockedRequestIsNeitherAModelCallNorASentFile() throws IOException {
    String report = Reports.of(request(Outcome.BLOCKED));

    assertThat(report).contains("1 blocked").doesNotContain(".env", "gpt", "bytes sent", "failed");
    assertThat(Reports.of(request(Outcome.OK))).contains(".env", "gpt", "bytes sent");
  }

  @Test
  void oneThatNeverBeganExplainsNoConnection() throws IOException {
    NetConnect connection = new NetConnect("other.test", "10.0.0.1", 443L, "ok", "OkHttp", null);

    assertThat(Reports.of(connection, request(Outcome.BLOCKED))).contains("other.test:443");
  }

  private static ProviderRequest request(String outcome) {
    return SampleRequest.to("https://api.test")
        .with(Field.CLIENT, "OkHttp")
        .with(Field.OUTCOME, outcome)
        .with(Field.STATUS_CODE, null)
        .calling("openai", "gpt")
        .bytes(90L, null)
        .carrying(new Carried("/project/.env", 40, true, false))
        .build();
  }
}
