package dev.runtrail.capture.redact;

import static dev.runtrail.capture.redact.Texts.KEY;
import static dev.runtrail.capture.redact.Texts.events;
import static dev.runtrail.capture.redact.Texts.joined;
import static dev.runtrail.capture.redact.Texts.knowing;
import static dev.runtrail.capture.redact.Texts.marker;
import static dev.runtrail.capture.redact.Texts.redact;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runtrail.capture.redact.Redactor.Kind;
import dev.runtrail.log.Marker;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StreamsTest {
  private static final String ARGUMENTS =
      "{\"say\":\"%s\",\"session_token\":\"%s\",\"pin\":%s,\"n\":1}";
  private static final String REAL = ARGUMENTS.formatted(KEY, "t-1", "42");
  private static final String REDACTED =
      ARGUMENTS.formatted(marker(KEY), marker("t-1"), '"' + marker("42") + '"');
  private static final String CALL =
      "data: {\"choices\":[{\"delta\":{\"tool_calls\":[{\"function\":{\"%s\":%%s},\"index\":%d}]}}]}\n\n";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "partial_json|data: {\"index\":1,\"delta\":{\"type\":\"input_json_delta\",\"partial_json\":%s}}~~",
        "partial_arguments|data: {\"index\":0,\"delta\":{\"partial_arguments\":%s}}~~",
        "content|data: {\"choices\":[{\"index\":0,\"delta\":{\"content\":%s}}]}~~",
        "delta|data: {\"output_index\":0,\"delta\":%s,\"obfuscation\":\"x\"}~~",
        "text|data: {\"candidates\":[{\"content\":{\"parts\":[{\"text\":%s}]}}]}~~",
        "content|{\"message\":{\"role\":\"assistant\",\"content\":%s},\"done\":false}~"
      })
  void findsWhatIsSplitAcrossDeltasAndKeepsEveryEvent(String member, String event)
      throws IOException {
    for (int each = 1; each < 40; each += 3) {
      String stream = String.join("", events(event.replace('~', '\n'), REAL, each));
      String redacted = redact(knowing(KEY, "/pin"), Kind.BODY, stream);
      assertThat(joined(redacted, member)).isEqualTo(REDACTED);
      assertThat(redacted).hasLineCount((int) stream.lines().count());
      assertThat(redact(knowing(KEY, "/pin"), Kind.BODY, redacted)).isEqualTo(redacted);
      assertThat(joined(redact(knowing(KEY), Kind.OTHER, stream), member)).contains(marker(KEY));
    }
  }

  @Test
  void joinsTheElementsOfAnArrayOnlyIfItIsGeminisStream() throws IOException {
    String stream =
        events("{\"candidates\":[{\"content\":{\"parts\":[{\"text\":%s}]}}]}", REAL, 5).toString();
    assertThat(joined(redact(knowing(KEY, "/pin"), Kind.BODY, stream), "text")).isEqualTo(REDACTED);
    String list = "[{\"text\":\"%s\"},{\"text\":\"next\"}]";
    String key = "sk-a1B2c3D4e5F6g7H8i9J0";
    assertThat(redact(knowing(KEY), Kind.BODY, list.formatted(key))).isEqualTo(list, marker(key));
  }

  @Test
  void keepsInterleavedCallsApart() throws IOException {
    StringBuilder stream = new StringBuilder();
    for (int i = 0; i < KEY.length(); i++) {
      stream
          .append(events(CALL.formatted("arguments", 0), KEY, 1).get(i))
          .append(CALL.formatted("arguments", 1).formatted("\"!\""));
    }
    assertThat(joined(redact(knowing(KEY), Kind.BODY, stream.toString()), "arguments"))
        .isEqualTo(marker(KEY) + "!".repeat(KEY.length()));
  }

  @Test
  void aLongStreamIsWrittenAsItGoesAndLosesNoSecretAtTheSeams() throws IOException {
    byte[] stream =
        String.join("", events(CALL.formatted("arguments", 0), REAL.repeat(900), 2))
            .getBytes(UTF_8);
    ByteArrayOutputStream stored = new ByteArrayOutputStream();
    try (OutputStream out = knowing(KEY, "/pin").into(stored, Kind.BODY)) {
      out.write(stream);
      assertThat(stored.size()).isGreaterThan(stream.length - 2 * RedactingStream.EVENTS_HELD);
    }
    assertThat(joined(stored.toString(UTF_8), "arguments")).isEqualTo(REDACTED.repeat(900));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void awsFramesGetNewLengthsAndChecksums(boolean isWrapped) throws IOException {
    ByteArrayOutputStream stream = new ByteArrayOutputStream();
    for (String event :
        events(
            "{\"contentBlockIndex\":0,\"delta\":{\"toolUse\":{\"input\":%s}}}",
            REAL.repeat(900), 3)) {
      String wrapped =
          "{\"bytes\":\""
              + Base64.getEncoder().encodeToString(event.getBytes(UTF_8))
              + "\",\"p\":\"abc\"}";
      stream.write(frame("\1e\7\0" + (char) KEY.length() + KEY, isWrapped ? wrapped : event));
    }
    byte[] redacted = redact(knowing(KEY, "/pin"), Kind.BODY, stream.toByteArray(), 99);
    StringBuilder events = new StringBuilder();
    String header = "\1e\7\0" + (char) Marker.LENGTH + marker(KEY);
    for (int at = 0, length; at < redacted.length; at += length) {
      length = ByteBuffer.wrap(redacted).getInt(at);
      String payload =
          new String(redacted, at + 12 + header.length(), length - 16 - header.length(), UTF_8);
      assertThat(Arrays.copyOfRange(redacted, at, at + length)).isEqualTo(frame(header, payload));
      events.append(
          isWrapped
              ? new String(Base64.getDecoder().decode(payload.split("\"", -1)[3]), UTF_8)
              : payload);
    }
    assertThat(joined(events.toString(), "input")).isEqualTo(REDACTED.repeat(900));
  }

  @Test
  void whatFollowsTheLastWholeFrameIsRedactedAsText() {
    String whole = new String(frame("", "{}"), ISO_8859_1);
    String torn = new String(frame("", "<" + KEY + ">"), 0, 14 + KEY.length(), ISO_8859_1);
    assertThat(redact(knowing(KEY), Kind.BODY, (whole + torn).getBytes(ISO_8859_1), 5))
        .isEqualTo((whole + torn.replace(KEY, marker(KEY))).getBytes(ISO_8859_1));
  }

  static byte[] frame(String headers, String payload) {
    byte[] content = (headers + payload).getBytes(UTF_8);
    ByteBuffer frame =
        ByteBuffer.allocate(content.length + 16)
            .putInt(content.length + 16)
            .putInt(headers.length());
    return frame.putInt(checksum(frame)).put(content).putInt(checksum(frame)).array();
  }

  private static int checksum(ByteBuffer frame) {
    CRC32 checksum = new CRC32();
    checksum.update(frame.duplicate().flip());
    return (int) checksum.getValue();
  }
}
