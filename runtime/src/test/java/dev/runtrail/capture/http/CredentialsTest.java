package dev.runtrail.capture.http;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CredentialsTest {
  private static final String KEY = "AKIAIOSFODNN7EXAMPLE";

  /** From {@code printf AKIAIOSFODNN7EXAMPLE | sha256sum}. */
  private static final String FINGERPRINT = "[redacted:sha256:1a5d44a2]";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Authorization: Bearer KEY",
        "authorization: bearer   KEY ",
        "Authorization: token KEY",
        "Authorization: KEY",
        "Authorization: AWS4-HMAC-SHA256 Credential=KEY/20270102/us-east-1/s3, Signature=1f",
        "X-Api-Key: KEY",
        "api-key: KEY",
        "x-goog-api-key: KEY",
        "Cookie: theme=dark; access_token=KEY; a"
      })
  void aKeyIsTheSameInAnyHeader(String header) {
    assertThat(fingerprint("/", header)).isEqualTo(FINGERPRINT);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/a?alt=sse&key=KEY",
        "https://host/a?api_key=KEY#b",
        "/a?key=%41KIAIOSFODNN7EXAMPLE",
        "/a?X-Amz-Credential=KEY%2F20270102%2Fus-east-1&X-Amz-Signature=1f"
      })
  void andInAQuery(String target) {
    assertThat(fingerprint(target)).isEqualTo(FINGERPRINT);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Authorization: Basic KEYKEY",
        "Authorization: Digest username=\"KEY\"",
        "Authorization: user:KEY",
        "Authorization: Bearer nineteen-bytes-long",
        "Proxy-Authorization: Bearer KEY",
        "Cookie: password=KEY"
      })
  void passwordsAndShortValuesGetNone(String header) {
    assertThat(fingerprint("https://user:KEY@host/KEY?password=KEY&monkey=KEY", header)).isNull();
  }

  @Test
  void aPasswordOrPlaceholderDoesNotHideAKey() {
    assertThat(fingerprint("/?key=KEY", "Authorization: Basic KEYKEY", "x-api-key: unused"))
        .isEqualTo(FINGERPRINT);
  }

  @Property(seed = "33", tries = 300)
  void rubbishIsNoKeyAndHidesNone(
      @ForAll @Chars({'a', ' ', '%', '=', '&', ';', '/'}) @StringLength(max = 19) String rubbish) {
    for (String start : new String[] {"", "Bearer ", "AWS4-HMAC-SHA256 Credential="}) {
      String target = "/?key=" + rubbish + "&X-Amz-Credential=" + rubbish;

      assertThat(fingerprint(target, "Authorization: " + start + rubbish, "Cookie: " + rubbish))
          .isNull();
      assertThat(fingerprint(target + "&key=KEY")).isEqualTo(FINGERPRINT);
    }
  }

  private static String fingerprint(String target, String... lines) {
    Headers headers = new Headers();
    for (String line : lines) {
      String[] nameAndValue = line.replace("KEY", KEY).split(":", 2);
      headers.add(nameAndValue[0], nameAndValue[1]);
    }
    return Credentials.fingerprint(Target.of(target.replace("KEY", KEY)), headers);
  }
}
