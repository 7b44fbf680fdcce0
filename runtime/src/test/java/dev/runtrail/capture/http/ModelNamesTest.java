package dev.runtrail.capture.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.runtrail.log.HashKey;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ModelNamesTest {
  private static final String HEX = "0123456789abcdef0123456789abcdef";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "gpt-4.1",
        "ft:gpt-4o:org::9a",
        "meta-llama/Llama-3_8B",
        "@cf/qwen:7b",
        "claude-3-5-sonnet-v2@20241022",
        "arn:aws:bedrock:us-east-1:123456789012:application-inference-profile/a1b2c3d4e5f6",
        "ft:gpt-4o-mini-2024-07-18:acme:support:9aB3dE7x",
        "gpt-35-turbo-0613.ft-0123456789abcdef0123456789abcdef",
        "hf.co/bartowski/Meta-Llama-3.1-8B-Instruct-GGUF:Q4_K_M",
        "llama3@sha256:" + HEX + HEX,
        "meta/llama:" + HEX + HEX,
        "/hub/models--Qwen--Qwen3/snapshots/" + HEX + "01234567"
      })
  void aNameIsKept(String name) {
    assertThat(ModelNames.loggable(name, HashKey.NONE)).isEqualTo(name);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "my password is x",
        "a\nb",
        "sk-proj-abc",
        "https://u:p@host/",
        "密码",
        HEX,
        "key-" + HEX,
        HEX + ".AbCdEfGh",
        "wJalrXUtnFEMI/K7MDENG/bPxRfiCYEXAMPLEKEY",
        "01234567-89ab-cdef-0123-456789abcdef",
        "users/alice@example.com"
      })
  void anythingElseIsMinimized(String text) {
    assertThat(ModelNames.loggable(text, HashKey.NONE)).matches("minimized \\w{64} bytes:\\d+");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "__read_file__",
        "mcp__github__create_issue",
        "hf_doc_search",
        "listS3BucketObjectVersionsV2",
        "files.read"
      })
  void aToolsNameIsKept(String name) {
    assertThat(ModelNames.loggableTools(List.of(name), HashKey.NONE)).containsExactly(name);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "cat .env",
        "TOKEN=abc",
        "root:hunter2@db",
        "hf_AbCdEfGh",
        "send_9f86d081884c7d659a2feaa0c55ad015"
      })
  void whateverElseAModelPutsThereIsMinimized(String text) {
    assertThat(ModelNames.loggableTools(List.of(text), HashKey.NONE))
        .containsExactly(HashKey.NONE.minimize(text));
  }
}
