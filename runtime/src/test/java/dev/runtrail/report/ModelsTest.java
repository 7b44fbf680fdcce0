package dev.runtrail.report;

import static dev.runtrail.report.Reports.section;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runtrail.log.Field;
import dev.runtrail.log.ProviderRequest;
import dev.runtrail.log.SampleRequest;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class ModelsTest {
  private static final String KEY = "[redacted:sha256:1a5d44a2]";

  @Test
  void tokensAreByModelWithTheCachedOnesAside() throws IOException {
    String report =
        Reports.of(
            call("anthropic", "claude", 1000L, 900L),
            call("bedrock", "claude", 50L, null),
            call("anthropic", "claude", 2000L, 100L),
            call("anthropic", "claude", null, null));

    assertThat(section(report, "Model calls"))
        .containsExactly(
            "anthropic claude 3 calls 3,000 tokens in (1,000 cached), 14 out"
                + " (1 of the calls gave no count)",
            "bedrock claude 1 call 50 tokens in, 7 out");
    assertThat(report).contains("- Models: 4 calls, 3,050 tokens in (1,000 cached), 21 out");
  }

  @Test
  void toolsAreCountedByModelAndStayText() throws IOException {
    String report =
        Reports.of(
            call("openai", "gpt", 1L, null, "read", "shell", "read"),
            call("openai", "gpt", 1L, null, "read"),
            call("ollama", "llama", 1L, null, "\u001b[2J"));

    assertThat(section(report, "Tools that models asked for"))
        .containsExactly("gpt read (3 times)", "gpt shell", "llama \\u001b[2J");
  }

  @Test
  void aKeyIsListedWithEveryOriginThatGotItModelOrNot() throws IOException {
    String report =
        Reports.of(
            call("openai", "gpt", 1L, null),
            call("unknown", "unknown", null, null),
            call("openai", "gpt", 1L, null));

    assertThat(section(report, "Credentials sent"))
        .containsExactly(KEY + " https://openai (2 times)", KEY + " https://unknown");
  }

  private static ProviderRequest call(
      String provider, String model, Long input, Long cached, String... tools) {
    Long output = input == null ? null : 7L;
    String origin = "https://" + provider;
    return SampleRequest.to(origin)
        .calling(provider, model)
        .bytes(1L, 1L)
        .tokens(input, cached, output)
        .with(Field.TOOL_CALLS, List.of(tools))
        .with(Field.CREDENTIAL, KEY)
        .build();
  }
}
