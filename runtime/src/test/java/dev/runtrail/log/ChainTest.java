package dev.runtrail.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.ArgumentMatchers.anyInt;
import static org.mockito.Mockito.doThrow;
import static org.mockito.Mockito.spy;

import dev.runtrail.verify.Verdict;
import dev.runtrail.verify.Verifier;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChainTest {
  @Test
  void eachLineHoldsTheHashOfTheOneBefore() throws Exception {
    List<String> lines = new SampleLog().add(SampleLog.read("größe")).end().seal().lines();
    String before = SampleLog.RUN_ID;
    for (int seq = 0; seq < lines.size(); seq++) {
      byte[] hash = MessageDigest.getInstance("SHA-256").digest(before.getBytes(UTF_8));
      assertThat(lines.get(seq))
          .contains("\"prevHash\":\"" + HexFormat.of().formatHex(hash), "\"seq\":" + seq + ",");
      before = lines.get(seq);
    }
  }

  @Test
  void theSealHasFourFieldsAndTheTimeOfTheRecordBefore() throws IOException {
    List<String> lines = new SampleLog().end().seal().lines();
    String ts = lines.get(1).replaceAll(".*(\"ts\":\"[^\"]+\").*", "$1");
    assertThat(lines.get(2))
        .isEqualTo(
            "{\"prevHash\":\"%s\",\"seq\":2,%s,\"type\":\"seal\"}", Sha256.of(lines.get(1)), ts);
  }

  @Test
  void aFailedWriteLeavesTheChainWhereItWas() throws IOException {
    ByteArrayOutputStream out = spy(new ByteArrayOutputStream());
    doThrow(IllegalStateException.class)
        .doCallRealMethod()
        .when(out)
        .write(any(), anyInt(), anyInt());
    Chain chain = new Chain("id", out);
    assertThatIllegalStateException().isThrownBy(() -> chain.append(Fields.ofType("lost")));
    assertThat(chain.append(Fields.ofType("kept"))).isZero();
    assertThat(out.toString(UTF_8)).contains(Sha256.of("id")).doesNotContain("lost");
  }

  @Test
  void noHostCanMakeALineTooLongToVerify(@TempDir Path dir) throws IOException {
    String huge = "\1".repeat(2_000_000);
    SampleLog log =
        new SampleLog()
            .add(new Begin(huge, huge, huge, huge, huge, Collections.nCopies(500_000, "\1")));
    Path file = Files.writeString(dir.resolve("log"), log.end().seal().text());
    assertThat(Verifier.verify(file).kind()).isEqualTo(Verdict.Kind.INTACT);
    assertThat(log.lines().get(1)).contains("…\"");
  }

  @Property(seed = "3")
  void timestampsAreIso8601WithMilliseconds(
      @ForAll @LongRange(min = -1_000_000_000_000L, max = 9_000_000_000_000L) long millis) {
    DateTimeFormatter iso =
        DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSS'Z'").withZone(ZoneOffset.UTC);
    assertThat(Timestamps.format(millis)).isEqualTo(iso.format(Instant.ofEpochMilli(millis)));
  }
}
