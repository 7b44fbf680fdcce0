package dev.runtrail.log;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ProviderRequestTest {
  @Test
  void isJudgedByItsModelAndEachFileButTheOneThatOnlyGaveItsKey() {
    ProviderRequest request =
        request(
            "openai",
            new Carried("/.env", null, 40, true, true, true),
            new Carried("/in-url", 40, true, true),
            new Carried("/link", "/real", 9, false, false, false));

    assertThat(ProviderRequest.from(request.fields()).acts())
        .containsExactly(
            Act.named(Act.Kind.MODEL, "gpt"),
            Act.named(Act.Kind.SEND, "/in-url"),
            new Act(Act.Kind.SEND, "/real", List.of("/real"), List.of("/link")));
  }

  @Test
  void hasNoModelToJudgeOutsideAModelApi() {
    assertThat(request(ProviderRequest.UNKNOWN).acts()).isEmpty();
  }

  private static ProviderRequest request(String provider, Carried... carries) {
    return SampleRequest.to("http://a").calling(provider, "gpt").carrying(carries).build();
  }
}
