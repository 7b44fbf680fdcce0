package dev.runtrail.witness;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.runtrail.log.PrivateFiles;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.SecureRandom;
import java.security.Signature;
import java.security.spec.NamedParameterSpec;
import java.util.Arrays;
import java.util.List;

/** A witness's private key. */
public final class SigningKey {
  private static final String NAME = "runtrail-witness";

  private final PrivateKey key;
  private final VerifierKey verifier;

  /** The JDK derives a public key only while it generates a pair, from what it takes for chance. */
  private static final class Seed extends SecureRandom {
    private final byte[] seed;

    Seed(byte[] seed) {
      this.seed = seed;
    }

    @Override
    public void nextBytes(byte[] bytes) {
      System.arraycopy(seed, 0, bytes, 0, bytes.length);
    }
  }

  SigningKey(String name, byte[] seed) throws IOException {
    try {
      KeyPairGenerator generator = KeyPairGenerator.getInstance(VerifierKey.ALGORITHM);
      generator.initialize(NamedParameterSpec.ED25519, new Seed(seed));
      KeyPair pair = generator.generateKeyPair();
      byte[] x509 = pair.getPublic().getEncoded();
      key = pair.getPrivate();
      verifier =
          new VerifierKey(
              name, Arrays.copyOfRange(x509, x509.length - KeyText.LENGTH, x509.length));
    } catch (GeneralSecurityException e) {
      throw new IOException("this JDK has no Ed25519", e);
    }
  }

  /** Reads the key. It, and its public key beside it, are made if they do not exist. */
  public static SigningKey load(Path file) throws IOException {
    Path published = Path.of(file + ".pub");
    if (!Files.exists(file) && Files.exists(published)) {
      throw new IOException(file + " is missing; restore it, or move " + published + " away");
    } else if (!Files.exists(file)) {
      create(file);
    }
    SigningKey key = read(file);
    if (!Files.exists(published)) {
      Files.writeString(published, key.verifier.format() + "\n");
      Files.setPosixFilePermissions(published, PosixFilePermissions.fromString("rw-r--r--"));
    } else if (!VerifierKey.load(published).format().equals(key.verifier.format())) {
      throw new IOException(published + " is not the public key of " + file);
    }
    return key;
  }

  public VerifierKey verifier() {
    return verifier;
  }

  /** A whole note. */
  byte[] sign(String text) throws IOException {
    try {
      Signature signer = Signature.getInstance(VerifierKey.ALGORITHM);
      signer.initSign(key);
      signer.update(text.getBytes(UTF_8));
      return new Note(text, List.of(verifier.label(signer.sign()))).format().getBytes(UTF_8);
    } catch (GeneralSecurityException e) {
      throw new IOException("cannot sign: " + e.getMessage(), e);
    }
  }

  private static SigningKey read(Path file) throws IOException {
    String content = KeyText.read(file);
    KeyText text =
        content.startsWith(KeyText.PRIVATE)
            ? KeyText.parse(content.substring(KeyText.PRIVATE.length()))
            : null;
    if (text == null) {
      throw new IOException(
          file + " is not a witness's private key; name a file that does not exist to make one");
    } else if (Files.getPosixFilePermissions(file).contains(PosixFilePermission.OTHERS_READ)) {
      throw new IOException(file + " can be read by every user; run chmod 600 on it");
    }
    SigningKey key = new SigningKey(text.name(), text.bytes());
    if (!key.verifier.text().id().equals(text.id())) {
      throw new IOException(file + " is damaged: the key does not match its id");
    }
    return key;
  }

  private static void create(Path file) throws IOException {
    byte[] seed = new byte[KeyText.LENGTH];
    new SecureRandom().nextBytes(seed);
    KeyText text = new KeyText(NAME, new SigningKey(NAME, seed).verifier.text().id(), seed);
    try (FileOutputStream out = PrivateFiles.create(file)) {
      out.write((KeyText.PRIVATE + text.format() + "\n").getBytes(UTF_8));
      out.getFD().sync();
    }
  }
}
