package dev.runtrail.report;

import static dev.runtrail.log.SampleEvents.TYPES;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import dev.runtrail.log.AnyText;
import dev.runtrail.log.CanonicalJson;
import dev.runtrail.log.Field;
import dev.runtrail.log.Fields;
import dev.runtrail.log.JsonObject;
import dev.runtrail.log.SafeText;
import dev.runtrail.log.SampleLog;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class InjectionTest {
  private static final String OBEYED = "[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Zl}\\p{Zp}&&[^\\n]]";

  @Property(seed = "12", tries = 150)
  void recordedTextStaysInsideCode(@ForAll(supplier = AnyText.class) String any)
      throws IOException {
    String text = any + "MARK" + any;
    SampleLog log = new SampleLog(text, text, text);
    for (String type : TYPES) {
      log.append(filledWith(text, type));
    }
    log.append(filledWith(text, text));
    String report = Reports.of(log.text());

    assertThat(report)
        .contains("MARK")
        .doesNotContainPattern(OBEYED)
        .doesNotContain("<", "|", "](");
    // An indented block is code only after a blank line or more code, and outside a list.
    String prose =
        report.replaceAll("(?m)^## .*\n(\n    [^\n`]*$)+", "").replaceAll("`[^`\n]+`", "");
    assertThat(prose).doesNotContain("MARK", "`");
  }

  @Property(seed = "13")
  void escapedJsonHoldsTheSameValue(@ForAll(supplier = AnyText.class) String text)
      throws IOException {
    String safe = SafeText.ofJson("\r" + CanonicalJson.of(text));
    assertThat(safe).doesNotContainPattern(OBEYED);
    try (JsonParser parser = new JsonFactory().createParser(safe)) {
      parser.nextToken();
      assertThat(parser.getText()).isEqualTo(text);
    }
  }

  @Property(seed = "14")
  void jsonIsEscapedAlikeAsBytesAndAsText(@ForAll(supplier = AnyText.class) String text) {
    CanonicalJson json = new CanonicalJson();
    json.value("é, and then a whole word " + text);
    String asText = SafeText.ofJson(new String(json.toByteArray(), StandardCharsets.UTF_8));
    assertThat(SafeText.ofJson(json.toByteArray()))
        .isEqualTo(asText.getBytes(StandardCharsets.UTF_8));
  }

  @Property(seed = "15")
  void anObjectIsWrittenAsItsSafeLine(@ForAll(supplier = AnyText.class) String text)
      throws IOException {
    JsonObject json = new JsonObject().put("a whole word", text);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    json.writeLine(out);
    assertThat(out.toString(StandardCharsets.UTF_8)).isEqualTo(json.line() + "\n");
  }

  @Test
  void ordinaryNamesAreLeftAlone() {
    String name = "app/[id]/größe_日本 😀*.tsx";
    assertThat(SafeText.of(name)).isEqualTo(name);
  }

  @Test
  void aNameCannotPoseAsAnEscapedOne() {
    assertThat(SafeText.of("a\nb")).isEqualTo("a\\nb").isNotEqualTo(SafeText.of("a\\nb"));
  }

  private static Fields filledWith(String text, String type) {
    Fields fields = new Fields();
    for (Field field : Field.values()) {
      fields.put(field, field == Field.PROGRAMS || field == Field.WARNINGS ? List.of(text) : text);
    }
    fields.put(Field.TYPE, type);
    return fields;
  }
}
