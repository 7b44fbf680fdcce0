package dev.runtrail.provider;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonScannerTest {
  private static final String[] WANTED = {"/a", "/é", "/b/a", "/b/*", "/b/*/a", "/b/b/é"};

  @Property(seed = "1", tries = 1000)
  void findsWhatJacksonDoesHoweverItIsSplit(
      @ForAll("documents") String json, @ForAll @IntRange(min = 1, max = 60) int piece)
      throws IOException {
    assertThat(scan(json, piece)).usingRecursiveComparison().isEqualTo(byJackson(json));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'c':}", "'c' 1", "'c':1 2", "'c':[}", "c:1", "'c':1,", "'c'::1", "'c':#", "'c':1]"
      })
  void aFaultLosesWhatFollowsIt(String fault) {
    Found found = scan(("{'é':1," + fault + ",'a':2}").replace('\'', '"'), 3);

    assertThat(found.number("/é")).isEqualTo(1);
    assertThat(found.has("/a")).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"'\\x'", "'\\u12'", "'\\u12g4'", "'\\ué00'", "NaN", "-", "1-1"})
  void aBrokenValueIsDroppedAlone(String value) {
    Found found = scan(("\uFEFF{'é':" + value + ",'a':2}").replace('\'', '"'), 3);

    assertThat(found.text("/é")).isNull();
    assertThat(found.number("/é")).isNull();
    assertThat(found.number("/a")).isEqualTo(2);
  }

  @Provide
  Arbitrary<String> documents() {
    return objects(values(3));
  }

  private static Arbitrary<String> values(int depth) {
    Arbitrary<String> parts =
        Arbitraries.of("u", "\\\"", "\\\\", "\\/", "\\n", "\\b", "\\u00E9", "語😀", "}", "[", ",");
    Arbitrary<String> scalars =
        Arbitraries.oneOf(
            joined(parts, "\"", "", "\""),
            Arbitraries.of(
                "0", "-12", "123456789012345678", "1.5", "2E+3", "true", "false", "null"));
    if (depth == 0) {
      return scalars;
    }
    Arbitrary<String> inner = values(depth - 1);
    return Arbitraries.oneOf(scalars, objects(inner), joined(inner, "[", ", ", "]"));
  }

  private static Arbitrary<String> objects(Arbitrary<String> values) {
    Arbitrary<String> names = Arbitraries.of("a", "b", "b", "\\u0061", "é", "c\\\\");
    Arbitrary<String> spaces = Arbitraries.of("", " \r\n\t");
    return joined(
        Combinators.combine(names, spaces, values)
            .as((name, space, value) -> String.join(space, "", '"' + name + '"', ":", value, "")),
        "{",
        ",",
        "}");
  }

  private static Arbitrary<String> joined(
      Arbitrary<String> parts, String start, String between, String end) {
    return parts.list().ofMaxSize(5).map(list -> start + String.join(between, list) + end);
  }

  private static Found scan(String json, int piece) {
    Found found = new Found();
    JsonScanner scanner = new JsonScanner(Pointers.of(WANTED), found, pointer -> {}, () -> {});
    byte[] bytes = json.getBytes(UTF_8);
    for (int from = 0; from < bytes.length; from += piece) {
      scanner.accept(bytes, from, Math.min(bytes.length, from + piece));
    }
    return found;
  }

  private static Found byJackson(String json) throws IOException {
    Found found = new Found();
    try (JsonParser parser = new JsonFactory().createParser(json)) {
      for (JsonToken token; (token = parser.nextToken()) != null; ) {
        JsonStreamContext context = parser.getParsingContext();
        if (token.isScalarValue() || token.isStructStart()) {
          String pointer = pointer(token.isStructStart() ? context.getParent() : context);
          if (List.of(WANTED).contains(pointer)) {
            found.put(
                pointer,
                switch (token) {
                  case VALUE_STRING -> parser.getText().isEmpty() ? null : parser.getText();
                  case VALUE_NUMBER_INT -> parser.getLongValue();
                  case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
                  default -> null;
                });
          }
        }
      }
    }
    return found;
  }

  private static String pointer(JsonStreamContext context) {
    return context.pathAsPointer().toString().replaceAll("\\d+", "*");
  }
}
