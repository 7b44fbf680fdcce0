package dev.runtrail.capture.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;
import static org.mockito.Mockito.withSettings;

import dev.runtrail.capture.Recorder;
import dev.runtrail.capture.errand.Errands;
import dev.runtrail.fuzz.Bounds;
import dev.runtrail.fuzz.Mutator;
import dev.runtrail.log.HashKey;
import dev.runtrail.log.SampleLog;
import dev.runtrail.log.Sha256;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.InflaterInputStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class HttpFuzzTest {
  private static final byte[] CONTENT = SampleLog.everyType();
  private static final String KEY = "sk-proj-4f9Qz7LmN2xV8bR1tY6uK3wA";

  private final Recorder recorder = mock(Recorder.class, withSettings().stubOnly());

  HttpFuzzTest() {
    when(recorder.key()).thenReturn(HashKey.NONE);
    when(recorder.errands()).thenReturn(new Errands());
  }

  @Property(seed = "1", tries = 200)
  void aSpoiledBodyHasOneDigestHoweverItIsSplitAndLosesNothingThatTheJdkReads(@ForAll Random random)
      throws IOException {
    Mutator mutator = new Mutator(random);
    String encoding = mutator.oneOf("gzip", "deflate");
    ByteArrayOutputStream real = new ByteArrayOutputStream();
    for (int members = encoding.equals("gzip") ? mutator.oneOf(1, 2) : 1; members > 0; members--) {
      try (OutputStream out =
          encoding.equals("gzip") ? new GZIPOutputStream(real) : new DeflaterOutputStream(real)) {
        out.write(CONTENT, 0, mutator.size());
      }
    }
    byte[] body = mutator.mutate(real.toByteArray());
    ByteArrayOutputStream scanned = new ByteArrayOutputStream();

    Body.Digest digest =
        Bounds.within(body.length, () -> digest(encoding, body, body.length, scanned));

    assertThat(digest(encoding, body, mutator.size(), new ByteArrayOutputStream()))
        .isEqualTo(digest);
    if (digest.hash() != null) {
      assertThat(digest.hash())
          .isEqualTo(Sha256.hex(Sha256.newDigest().digest(scanned.toByteArray())));
    }
    byte[] expected = asTheJdkReads(encoding, body);
    assertThat(Arrays.copyOf(scanned.toByteArray(), expected.length)).isEqualTo(expected);
  }

  @Property(seed = "2", tries = 400)
  void aSpoiledHeadGivesOnlyWhatMayBeLogged(@ForAll Random random) {
    Mutator mutator = new Mutator(random);
    String url =
        mutator.mutate(
            mutator.oneOf("", "http://u:p@host:80")
                + "/v1/models/a%3Ab:run?alt=sse&key="
                + KEY
                + "#f");
    Headers headers = new Headers();
    headers.add(
        mutator.oneOf("Authorization", "x-api-key", "Cookie"),
        mutator.mutate(
            mutator.oneOf("Bearer ", "a=b; api_key=", "AWS4-HMAC-SHA256 Credential=")
                + KEY
                + "/2027"));
    Target target = Target.of(url);

    String credential = Bounds.within(url.length(), () -> Credentials.fingerprint(target, headers));

    assertThat(String.valueOf(credential)).matches("null|\\[redacted:sha256:[0-9a-f]{8}]");
    assertThat(Target.decoded(target.path()).length()).isLessThanOrEqualTo(target.path().length());
    assertThat(
            Origin.of("http", mutator.mutate(mutator.oneOf("api.example.com", "[::1%eth0]")), 80))
        .matches("http://[^/?#@\\s\\p{Cc}]*");
    try {
      URI uri = new URI(url);
      if (uri.getScheme() == null ? url.matches("/[^/].*") : uri.getRawAuthority() != null) {
        assertThat(target)
            .isEqualTo(new Target(uri.getRawPath(), Objects.toString(uri.getRawQuery(), "")));
      }
    } catch (URISyntaxException e) {
      assertThat(url).contains(target.path(), target.query());
    }
  }

  @Property(seed = "3", tries = 400)
  void aNameIsShortAndPlainOrElseHashedAndNeverHoldsAKey(@ForAll Random random) {
    Mutator mutator = new Mutator(random);
    String name =
        mutator.mutate(
            mutator.oneOf(KEY, "ft:gpt-4o:acme::9aB", "m@" + "a1".repeat(20), "read_file"));
    assertThat(
            List.of(
                ModelNames.loggable(name, HashKey.NONE),
                ModelNames.loggableTool(name, HashKey.NONE)))
        .allMatch(
            logged ->
                logged.equals(HashKey.NONE.minimize(name)) || logged.matches("[\\w.:/@+-]{0,200}"))
        .noneMatch(logged -> logged.contains(KEY));
  }

  private Body.Digest digest(
      String encoding, byte[] bytes, int piece, ByteArrayOutputStream scanned) {
    Headers headers = new Headers();
    headers.add("Content-Encoding", encoding);
    Body body =
        new Body(
            recorder,
            headers,
            (read, from, to) -> scanned.write(read, from, to - from),
            null,
            /* mayLag= */ true);
    for (int from = 0; from < bytes.length; from += piece) {
      body.accept(ByteBuffer.wrap(bytes, from, Math.min(piece, bytes.length - from)));
    }
    return body.finish();
  }

  /** Empty if it refuses the body. */
  private static byte[] asTheJdkReads(String encoding, byte[] body) {
    InputStream bytes = new ByteArrayInputStream(body);
    try (InputStream in =
        encoding.equals("gzip") ? new GZIPInputStream(bytes) : new InflaterInputStream(bytes)) {
      return in.readAllBytes();
    } catch (IOException e) {
      return new byte[0];
    }
  }
}
