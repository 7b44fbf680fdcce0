package dev.runtrail.provider;

import static org.assertj.core.api.Assertions.assertThat;

import dev.runtrail.provider.Wire.Read;
import java.util.List;
import org.junit.jupiter.api.Test;

class OllamaTest {
  private static final String CALL = "{'function':{'arguments':{'name':'no'},'name':'read'}}";
  private static final String DONE =
      "'done':true,'prompt_eval_count':9,'prompt_eval_cached_count':4,'eval_count':2}\n";
  private static final String WORD = "{'message':{'content':'}'},'done':false}\n";
  private static final String ASKS = "{'message':{'tool_calls':[" + CALL + "]},'done':false}\n";
  private static final Usage USED = new Usage("ollama", "llama3:8b", 9L, 4L, 2L);

  static final Wire WHOLE =
      chat("{\n  'message':{'tool_calls':[\n" + CALL + ",\n" + CALL + "]},\n  " + DONE);
  static final Wire STREAM = chat(WORD + ASKS + WORD + ASKS + "{" + DONE);

  @Test
  void linesAndOneObjectGiveTheSame() {
    assertThat(List.of(WHOLE.read(), STREAM.read()))
        .containsOnly(new Read(USED, List.of("read", "read"), true));
  }

  @Test
  void aBrokenLineDoesNotSpoilTheNext() {
    for (String broken :
        List.of("{'message':{'content':'cut", "{'a':'\\", "{'a':{}", "}'", "{x}")) {
      assertThat(chat(WORD + broken + "\n{" + DONE).read().usage()).as(broken).isEqualTo(USED);
    }
  }

  @Test
  void generationAndBothKindsOfEmbeddingAreCalls() {
    assertThat(usage("/api/generate", "prompt", "{'context':[1,2]," + DONE)).isEqualTo(USED);
    assertThat(usage("/api/embed", "input", "{'embeddings':[[0.5]],'prompt_eval_count':9}"))
        .isEqualTo(new Usage("ollama", "llama3:8b", 9L, null, null));
    assertThat(usage("/api/embeddings", "prompt", "{'embedding':[0.5]}"))
        .isEqualTo(new Usage("ollama", "llama3:8b", null, null, null));
  }

  @Test
  void theBodyTellsOtherServersUnderTheSamePaths() {
    assertThat(usage("/api/embeddings", "input", "{'usage':{'prompt_tokens':9}}"))
        .isEqualTo(new Usage("openai", "llama3:8b", 9L, null, null));
    assertThat(usage("/api/generate", "colour", "{'done':true}")).isNull();
  }

  private static Usage usage(String path, String prompt, String response) {
    return Wire.of(path, "{'model':'llama3:8b','" + prompt + "':''}", response).read().usage();
  }

  private static Wire chat(String response) {
    return Wire.of("/api/chat", "{'model':'llama3:8b','messages':[]}", response);
  }
}
