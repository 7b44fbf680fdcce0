package dev.runtrail.capture.redact;

import static dev.runtrail.capture.redact.Texts.KEY;
import static dev.runtrail.capture.redact.Texts.joined;
import static dev.runtrail.capture.redact.Texts.knowing;
import static dev.runtrail.capture.redact.Texts.marker;
import static dev.runtrail.capture.redact.Texts.quoted;
import static dev.runtrail.capture.redact.Texts.redact;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runtrail.capture.redact.Redactor.Kind;
import dev.runtrail.log.Marker;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

/** What a replay relies on. */
class ReplayPropertiesTest {
  @Property(seed = "1")
  void onlyTheValueChangesInEveryEncoding(
      @ForAll("secrets") String secret,
      @ForAll("prose") String before,
      @ForAll("prose") String after,
      @ForAll("encodings") UnaryOperator<String> encoding) {
    Redactor redactor = knowing(secret);
    String expected = plainMarkers(encoding.apply(before + marker(secret) + after));
    assertThat(redact(redactor, Kind.BODY, encoding.apply(before + secret + after)))
        .isEqualTo(expected);
    assertThat(redact(redactor, Kind.BODY, expected)).isEqualTo(expected);
  }

  @Property(seed = "2")
  void redactionCommutesWithEmbedding(
      @ForAll("secrets") String secret,
      @ForAll("prose") String comment,
      @ForAll("encodings") UnaryOperator<String> embedding) {
    String file =
        "# "
            + comment
            + "\nAPI_KEY='"
            + secret
            + "'\nDB_PASSWORD=abcd\nDB=postgres://me:pw1@db/app\n";
    Redactor recording = new Redactor(List.of());
    String stored = redact(recording, Kind.WATCH_FILE, file);
    Redactor replaying = new Redactor(List.of());
    assertThat(redact(replaying, Kind.WATCH_FILE, stored))
        .isEqualTo(stored)
        .doesNotContain(secret, "=abcd", "pw1");
    assertThat(redact(replaying, Kind.BODY, embedding.apply(stored)))
        .isEqualTo(redact(recording, Kind.BODY, embedding.apply(file)));
    assertThat(replaying.generation()).isZero();
  }

  @Property(seed = "3", tries = 3000)
  void anyBytesGiveOneResultHoweverTheyAreSplit(
      @ForAll("fragments") String text,
      @ForAll Kind kind,
      @ForAll @IntRange(min = 1, max = 20) int longestWrite) {
    byte[] bytes = text.getBytes(ISO_8859_1);
    byte[] whole = redact(knowing(KEY, "/pin", "/0"), kind, bytes, Integer.MAX_VALUE);
    assertThat(redact(knowing(KEY, "/pin", "/0"), kind, bytes, longestWrite)).isEqualTo(whole);
    assertThat(new String(whole, ISO_8859_1)).doesNotContain(KEY);
  }

  @Property(seed = "4", tries = 3000)
  void jsonStaysValidAndASecondPassChangesNothing(@ForAll("documents") String json)
      throws IOException {
    Redactor redactor = knowing(KEY, "/pin");
    redact(redactor, Kind.BODY, json);
    String once = redact(redactor, Kind.BODY, json);
    assertThat(joined(once, "text")).doesNotContain(KEY);
    assertThat(redact(redactor, Kind.BODY, once)).isEqualTo(once);
  }

  @Property(seed = "5", tries = 20)
  void theEdgesOfBlocksLeaveNoTrace(@ForAll @IntRange(max = 200) int shift) {
    String line = "{\"a\":\"%s\",\"password\":\"%s\",\"b\":\"\\n\\\\%%20\"} ";
    byte[] real =
        (" ".repeat(shift) + line.formatted(KEY.replace("/", "\\/"), "pw").repeat(9000))
            .getBytes(UTF_8);
    assertThat(redact(knowing(KEY), Kind.OTHER, real, 1 + 500 * shift))
        .isEqualTo(
            (" ".repeat(shift) + line.formatted(marker(KEY), marker("pw")).repeat(9000))
                .getBytes(UTF_8));
  }

  @Property(seed = "6", tries = 300)
  void findsASecretInBase64AtAnyOffsetAlsoInLines(@ForAll @IntRange(max = 120) int offset) {
    byte[] bytes = ("x".repeat(offset) + KEY + "tail").getBytes(UTF_8);
    for (Base64.Encoder encoder :
        List.of(Base64.getEncoder(), Base64.getUrlEncoder(), Base64.getMimeEncoder())) {
      assertThat(redact(knowing(KEY), Kind.OTHER, quoted(encoder.encodeToString(bytes))))
          .containsOnlyOnce(marker(KEY));
    }
  }

  @Property(seed = "7")
  void leavesNoByteOfSecretsThatOverlapOrNest(
      @ForAll("alike") List<String> secrets, @ForAll Random random) {
    Redactor redactor = new Redactor(List.of());
    secrets.forEach(secret -> redactor.learnFromEnvironment(Map.of("KEY", secret)));
    StringBuilder text = new StringBuilder();
    random.ints(200, 0, 2).forEach(bit -> text.append("x1".charAt(bit)));
    char[] left = text.toString().toCharArray();
    for (String secret : secrets) {
      for (int at = text.indexOf(secret); at >= 0; at = text.indexOf(secret, at + 1)) {
        Arrays.fill(left, at, at + secret.length(), '#');
      }
    }
    assertThat(
            redact(redactor, Kind.OTHER, text.toString())
                .replaceAll("(" + Marker.REGEX + ")+", "#"))
        .isEqualTo(new String(left).replaceAll("#+", "#"));
  }

  @Example
  void aSecretAfterAPercentSignIsStillFound() {
    assertThat(redact(knowing("beef1234cafe"), Kind.OTHER, "LIKE '%beef1234cafe%'"))
        .isEqualTo("LIKE '%" + marker("beef1234cafe") + "%'");
  }

  @Provide
  Arbitrary<String> secrets() {
    return Arbitraries.strings()
        .withChars("abnu019AF/\\\"%+&=<é€ :$")
        .ofMinLength(6)
        .ofMaxLength(30)
        .map(middle -> "Z" + middle + "7z");
  }

  @Provide
  Arbitrary<String> prose() {
    return Arbitraries.strings().withChars("anu0 \n\t\"\\/%{}é").ofMaxLength(20);
  }

  @Provide
  Arbitrary<UnaryOperator<String>> encodings() {
    return Arbitraries.<UnaryOperator<String>>of(
        text -> text,
        text -> "{\"content\":" + quoted(text) + "}",
        Texts::overQuoted,
        text -> quoted(quoted(Texts.overQuoted(text))),
        text -> "q=" + URLEncoder.encode(text, UTF_8));
  }

  @Provide
  Arbitrary<String> fragments() {
    return Arbitraries.of(
            KEY,
            marker("x"),
            Marker.START,
            "\\",
            "\"",
            "\\\"",
            "%",
            "%22",
            "\\u00",
            "\\ud83d",
            "{",
            "}",
            "[",
            "]",
            ":",
            ",",
            "\n",
            "\0",
            " ",
            "data: ",
            "\"text\":\"",
            "\"pin\":",
            "\"index\":1",
            "{\"arguments\":\"",
            "\"session_token\":",
            "password",
            "=",
            "&",
            "?",
            "://",
            "@",
            "mysql ",
            "sshpass ",
            "-p",
            "Bearer ",
            "sk-",
            "a1b2c3d4e5f6g7h8",
            "12345678",
            "-----BEGIN PRIVATE KEY-----",
            "-----END ",
            "é",
            new String(StreamsTest.frame("\1e\7", "{\"bytes\":\"e\"}"), ISO_8859_1))
        .list()
        .ofMaxSize(40)
        .map(parts -> String.join("", parts));
  }

  @Provide
  Arbitrary<String> documents() {
    Arbitrary<String> leaves =
        Arbitraries.oneOf(
            Arbitraries.of(
                "1", "-12345678.5", "true", "null", quoted(KEY), quoted("a " + KEY + "\\")),
            prose().map(text -> quoted("mysql -pa" + text)),
            prose().map(Texts::quoted));
    Arbitrary<String> names =
        Arbitraries.of("pin", "text", "arguments", "password", "session_token", "token");
    return Arbitraries.recursive(
        () -> leaves,
        inner ->
            Arbitraries.oneOf(
                inner.map(Texts::quoted),
                inner.list().ofMaxSize(3).map(values -> "[" + String.join(", ", values) + "]"),
                names
                    .flatMap(name -> inner.map(value -> quoted(name) + ":" + value))
                    .list()
                    .ofMaxSize(3)
                    .map(members -> "{" + String.join(",", members) + "}")),
        1,
        4);
  }

  @Provide
  Arbitrary<List<String>> alike() {
    return Arbitraries.strings()
        .withChars("x1")
        .ofMinLength(4)
        .ofMaxLength(9)
        .map(rest -> "x1" + rest)
        .list()
        .ofMaxSize(12);
  }

  private static String plainMarkers(String text) {
    return text.replaceAll("%5Bredacted%3Asha256%3A(\\w{8})%5D", "[redacted:sha256:$1]");
  }
}
