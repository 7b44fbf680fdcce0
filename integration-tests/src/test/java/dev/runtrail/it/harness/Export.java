package dev.runtrail.it.harness;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.Base64;
import java.util.List;

/** What the packaged jar exports of a run. */
public record Export(String text) {
  public static Export of(Recording run, String format) throws Exception {
    Command.Output output =
        Cli.run(run.file().getParent(), "export", "--format", format, run.file().toString());
    assertThat(output.exitCode()).as(output.stderr()).isZero();
    assertThat(output.stderr()).as("only the verdict").hasLineCount(1);
    return new Export(output.stdout());
  }

  public List<JsonNode> afterHeader() throws IOException {
    List<JsonNode> lines =
        new ObjectMapper().readerFor(JsonNode.class).<JsonNode>readValues(text).readAll();
    return lines.subList(1, lines.size());
  }

  /** The text, and that of each payload in it. */
  public String decoded() throws IOException {
    StringBuilder all = new StringBuilder(text);
    for (JsonNode line : afterHeader()) {
      byte[] payload = Base64.getDecoder().decode(line.at("/body/payload_b64").asText());
      all.append(new String(payload, ISO_8859_1));
    }
    return all.toString();
  }
}
