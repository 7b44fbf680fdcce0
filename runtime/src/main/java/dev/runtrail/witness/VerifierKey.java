package dev.runtrail.witness;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.runtrail.log.Sha256;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.MessageDigest;
import java.security.PublicKey;
import java.security.Signature;
import java.security.spec.X509EncodedKeySpec;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;

/** A witness's public key. */
public final class VerifierKey {
  static final String ALGORITHM = "Ed25519";

  private static final int ID_BYTES = 4;

  /** What RFC 8410 puts before the key's own bytes. */
  private static final byte[] X509_HEADER = HexFormat.of().parseHex("302a300506032b6570032100");

  private final KeyText text;
  private final byte[] id;
  private final PublicKey key;

  VerifierKey(String name, byte[] bytes) throws GeneralSecurityException {
    MessageDigest digest = Sha256.newDigest();
    digest.update((name + "\n").getBytes(UTF_8));
    digest.update(KeyText.ED25519);
    id = Arrays.copyOf(digest.digest(bytes), ID_BYTES);
    text = new KeyText(name, Sha256.hex(id), bytes);
    key =
        KeyFactory.getInstance(ALGORITHM)
            .generatePublic(new X509EncodedKeySpec(join(X509_HEADER, bytes)));
  }

  public static VerifierKey load(Path file) throws IOException {
    String content = KeyText.read(file);
    KeyText text = KeyText.parse(content);
    if (content.startsWith(KeyText.PRIVATE)) {
      throw new IOException(file + " is a private key; its public key is in " + file + ".pub");
    } else if (text == null) {
      throw new IOException(file + " is not a witness's public key, one line of NAME+ID+KEY");
    }
    try {
      VerifierKey key = new VerifierKey(text.name(), text.bytes());
      if (key.text.id().equals(text.id())) {
        return key;
      }
    } catch (GeneralSecurityException e) {
      // The bytes are no key.
    }
    throw new IOException(file + " is damaged: the key does not match its id");
  }

  /** As its file spells it. */
  public String format() {
    return text.format();
  }

  KeyText text() {
    return text;
  }

  Note.Signature label(byte[] signature) {
    return new Note.Signature(text.name(), join(id, signature));
  }

  /** Those that claim to be this key's. The format has a reader ignore all others. */
  List<Note.Signature> signaturesOn(Note note) {
    return note.signatures().stream()
        .filter(signature -> signature.keyName().equals(text.name()))
        .filter(signature -> Arrays.equals(Arrays.copyOf(signature.bytes(), ID_BYTES), id))
        .toList();
  }

  boolean verifies(Note note, Note.Signature signature) {
    byte[] bytes = signature.bytes();
    try {
      Signature check = Signature.getInstance(ALGORITHM);
      check.initVerify(key);
      check.update(note.text().getBytes(UTF_8));
      // Some JDKs ignore bytes after a signature's 64.
      return bytes.length == ID_BYTES + 2 * KeyText.LENGTH
          && check.verify(bytes, ID_BYTES, bytes.length - ID_BYTES);
    } catch (GeneralSecurityException e) {
      return false;
    }
  }

  private static byte[] join(byte[] first, byte[] second) {
    return ByteBuffer.allocate(first.length + second.length).put(first).put(second).array();
  }
}
