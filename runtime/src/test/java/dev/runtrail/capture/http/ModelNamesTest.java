package dev.runtrail.capture.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.runtrail.log.HashKey;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ModelNamesTest {
  @ParameterizedTest
  @ValueSource(strings = {"gpt-4.1", "ft:gpt-4o:org::9a", "meta-llama/Llama-3_8B", "@cf/qwen:7b"})
  void aNameIsKept(String name) {
    assertThat(ModelNames.loggable(name, HashKey.NONE)).isEqualTo(name);
  }

  @ParameterizedTest
  @ValueSource(strings = {"my password is x", "a\nb", "sk-proj-abc", "https://u:p@host/", "密码"})
  void anythingElseIsMinimized(String text) {
    assertThat(ModelNames.loggable(text, HashKey.NONE)).matches("minimized \\w{64} bytes:\\d+");
  }
}
