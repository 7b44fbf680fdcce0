package dev.runtrail.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CanonicalJsonTest {
  @Property(seed = "1")
  void anyStringIsValidUtf8AndReadsBack(@ForAll(supplier = AnyText.class) String text)
      throws IOException {
    try (JsonParser json = new JsonFactory().createParser(spell(text))) {
      json.nextToken();
      assertThat(json.getText()).isEqualTo(text);
    }
  }

  @Test
  void escapesOnlyWhatEcmaScriptDoes() throws IOException {
    assertThat(spell("\"\\\b\f\n\r\t\037/\177\u2028é😀\udc00"))
        .isEqualTo("\"\\\"\\\\\\b\\f\\n\\r\\t\\u001f/\177\u2028é😀\\udc00\"");
  }

  @Test
  void sortsKeysByUtf16UnitsAtEveryDepth() throws IOException {
    Object inner = new TreeMap<>(Map.of("\ufb33", 1L, "😀", 2L, "10", 3L, "9", 4L));
    Object outer =
        new TreeMap<>(
            Map.of("b", Arrays.asList(inner, null, true), "a", new TreeMap<>(), "", List.of()));
    assertThat(spell(outer))
        .isEqualTo("{\"\":[],\"a\":{},\"b\":[{\"10\":3,\"9\":4,\"😀\":2,\"\ufb33\":1},null,true]}");
  }

  @ParameterizedTest
  @CsvSource({
    "-0.0, 0",
    "4.50, 4.5",
    "-1e-6, -0.000001",
    "1e-7, 1e-7",
    "1e20, 100000000000000000000",
    "1e21, 1e+21",
    "2e23, 2e+23",
    "333333333.33333329, 333333333.3333333",
    "4.9e-324, 5e-324",
    "9.9e-324, 1e-323",
    "5.6843418860808015e-14, 5.684341886080802e-14",
    "1.7976931348623157e308, 1.7976931348623157e+308"
  })
  void spellsNumbersAsEcmaScriptDoes(double number, String spelled) throws IOException {
    assertThat(spell(number)).isEqualTo(spelled);
  }

  @Property(seed = "2")
  void anyDoubleReadsBack(@ForAll long bits) throws IOException {
    double number = Double.longBitsToDouble(bits);
    Assume.that(Double.isFinite(number) && number != 0);
    assertThat(Double.parseDouble(spell(number))).isEqualTo(number);
  }

  private static String spell(Object value) throws IOException {
    CanonicalJson json = new CanonicalJson();
    json.value(value);
    return UTF_8.newDecoder().decode(ByteBuffer.wrap(json.toByteArray())).toString();
  }
}
