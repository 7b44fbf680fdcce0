package dev.runtrail.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HexFormat;
import java.util.Locale;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HashKeyTest {
  private static final String KEY = "0123456789abcdef".repeat(4);

  @TempDir Path dir;

  @Property(seed = "4", tries = 200)
  void aKeyedHashIsTheJdksHmac(@ForAll byte[] data) throws Exception {
    Mac mac = Mac.getInstance("HmacSHA256");
    mac.init(new SecretKeySpec(KEY.getBytes(UTF_8), "HmacSHA256"));
    assertThat(new Hasher(KEY.getBytes(UTF_8)).update(data).finish())
        .isEqualTo("hmac:" + HexFormat.of().formatHex(mac.doFinal(data)));
  }

  @Test
  void aKeyedHashIsWhatOpensslPrints() throws IOException {
    Process openssl;
    try {
      openssl = new ProcessBuilder("openssl", "dgst", "-sha256", "-r", "-hmac", KEY).start();
    } catch (IOException e) {
      openssl = abort("openssl is not installed");
    }
    try (OutputStream in = openssl.getOutputStream()) {
      in.write("größe".getBytes(UTF_8));
    }
    String printed = new String(openssl.getInputStream().readNBytes(64), UTF_8);
    assertThat(load(KEY).minimize("größe")).isEqualTo("minimized hmac:" + printed + " bytes:7");
  }

  @Test
  void aKeyFileMayBeSavedByAnyEditor() throws IOException {
    String resaved = "\uFEFF" + KEY.toUpperCase(Locale.ROOT) + " \r\n";
    assertThat(load(resaved).minimize("x")).isEqualTo(load(KEY).minimize("x"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "abc", "g123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"})
  void anythingElseIsRefused(String text) {
    assertThatIOException().isThrownBy(() -> load(text)).withMessageContaining("64 hex digits");
  }

  @Test
  void aMissingKeyIsMadeOnceAndKeptPrivate() throws IOException {
    Path file = dir.resolve("new/hash.key");
    assertThat(HashKey.load(file).id()).isEqualTo(HashKey.load(file).id());
    assertThat(Files.readString(file)).matches("[0-9a-f]{64}\n");
    assertThat(mode(file)).isEqualTo("rw-------");
    assertThat(mode(file.getParent())).isEqualTo("rwx------");
  }

  @Test
  void withoutAKeyHashesArePlain() {
    assertThat(HashKey.NONE.newHasher().finish())
        .isEqualTo("e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855");
  }

  private HashKey load(String text) throws IOException {
    return HashKey.load(Files.writeString(dir.resolve("hash.key"), text));
  }

  private static String mode(Path path) throws IOException {
    return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
  }
}
