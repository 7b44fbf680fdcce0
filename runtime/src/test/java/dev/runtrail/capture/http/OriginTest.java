package dev.runtrail.capture.http;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OriginTest {
  @ParameterizedTest
  @CsvSource({
    "HTTPS, Example.ORG, -1, https://example.org",
    "https, example.org, 443, https://example.org",
    "https, example.org, 80, https://example.org:80",
    "http, user:secret@host, 1, http://invalid:1",
    "http, a:b:secret, 1, http://invalid:1",
    "http, host#secret, 80, http://invalid",
    "http, fe80::1%eth0, 80, http://[fe80::1%eth0]",
    "http, ::1, 8080, http://[::1]:8080",
    "http, [::1], 80, http://[::1]"
  })
  void isSpelledOneWay(String scheme, String host, int port, String origin) {
    assertThat(Origin.of(scheme, host, port)).isEqualTo(origin);
  }
}
