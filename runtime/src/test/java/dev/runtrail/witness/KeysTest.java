package dev.runtrail.witness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeysTest {
  private Path secret;
  private Path published;
  private String made;

  @BeforeEach
  void makeAKey(@TempDir Path dir) throws IOException {
    secret = dir.resolve("key");
    published = dir.resolve("key.pub");
    made = SigningKey.load(secret).verifier().format();
  }

  @Test
  void aKeyIsMadeOnceAndItsPublicHalfWheneverThatIsMissing() throws IOException {
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(secret)))
        .isEqualTo("rw-------");
    Files.delete(published);
    Files.writeString(secret, "\uFEFF" + Files.readString(secret).replace("\n", " \r\n\r\n"));

    assertThat(SigningKey.load(secret).verifier().format()).isEqualTo(made);
    assertThat(VerifierKey.load(published).format()).isEqualTo(made);
  }

  @Test
  void theTwoHalvesAreNotTakenForEachOther() {
    assertThatIOException()
        .isThrownBy(() -> VerifierKey.load(secret))
        .withMessageEndingWith(".pub");
    assertThatIOException()
        .isThrownBy(() -> SigningKey.load(published))
        .withMessageContaining("not a witness's private key");
  }

  @Test
  void aPublicKeyThatDoesNotBelongStopsTheWitness() throws IOException {
    Files.writeString(published, Client.key(2).verifier().format());
    assertRefused("is not the public key of");
    Files.writeString(published, made.replace("runtrail", "renamed"));
    assertRefused("is damaged");
    Files.delete(secret);
    assertRefused("is missing");
  }

  @Test
  void aKeyThatTheAuditedUserCouldReadIsRefused() throws IOException {
    Files.setPosixFilePermissions(secret, PosixFilePermissions.fromString("rw-r--r--"));
    assertRefused("chmod 600");
  }

  private void assertRefused(String cause) {
    assertThatIOException().isThrownBy(() -> SigningKey.load(secret)).withMessageContaining(cause);
  }
}
