package dev.runtrail.capture.carry;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The secrets of watched files, too short to be sampled, in each form in which they may travel. A
 * needle is the hash of a secret's last letters, filed under the hash of its last six.
 */
final class Needles {
  /** Files with more letters have enough fingerprints. */
  static final int LONGEST = 128;

  private static final int SHORTEST = 6;
  private static final int SHORTEST_FILE = 16;
  private static final int LAST_LETTERS = 32;
  private static final int FILTER_BITS = 18;
  private static final int NEEDLE_BYTES = 200;
  private static final String UTF_8_MARK = "\u00ef\u00bb\u00bf";
  private static final String UTF_16_MARK = "\u00ff\u00fe";

  /** {@code id} tells apart the secrets of one file. */
  record Secret(String path, long id, int bytes, long fileSize) {}

  private record Needle(int length, long hash, Secret secret) {}

  private final Map<Long, List<Needle>> byEnding = new HashMap<>();
  private final Set<List<Object>> added = new HashSet<>();
  private volatile long @Nullable [] filter;
  private long room;
  private boolean forgotSome;

  Needles(long room) {
    this.room = room;
  }

  /** A hash of the last six of the letters that were shifted into {@code recent}. */
  static long ending(long recent) {
    return (recent << (Long.SIZE - SHORTEST * Byte.SIZE)) * 0x9e3779b97f4a7c15L;
  }

  /** A bit for each {@link #bit} of an ending that a needle has; null while there are none. */
  long @Nullable [] filter() {
    return filter;
  }

  static int bit(long ending) {
    return (int) (ending >>> (Long.SIZE - FILTER_BITS));
  }

  synchronized boolean forgotSome() {
    return forgotSome;
  }

  void addFrom(String path, byte[] content, long fileSize) {
    String bytes = new String(content, ISO_8859_1);
    String text = bytes.replace(UTF_8_MARK, "").replace(UTF_16_MARK, "").replace("\0", "");
    boolean isBinary = text.chars().anyMatch(c -> c < '\t' || (c > '\r' && c < ' '));
    for (String value : isBinary ? Set.of(bytes) : SecretValues.in(text)) {
      add(path, value.getBytes(ISO_8859_1), fileSize, LAST_LETTERS, value.length());
    }
    byte[] whole = text.getBytes(ISO_8859_1);
    int letters = Letters.of(whole).length;
    if (letters >= SHORTEST_FILE && letters <= LONGEST) {
      add(path, whole, fileSize, LONGEST, content.length);
    }
  }

  /** {@code ring} holds the last {@link #LONGEST} of {@code seen} letters. */
  synchronized void match(long ending, byte[] ring, long seen, Set<Secret> found) {
    for (Needle needle : byEnding.getOrDefault(ending, List.of())) {
      if (needle.length <= seen && hash(ring, seen, needle.length) == needle.hash) {
        found.add(needle.secret);
      }
    }
  }

  private void add(String path, byte[] value, long fileSize, int mostLetters, int bytes) {
    Secret secret = new Secret(path, hash(value, value.length, value.length), bytes, fileSize);
    List<byte[]> forms = new ArrayList<>();
    for (byte[] form : forms(value)) {
      forms.add(Letters.of(form));
    }
    synchronized (this) {
      if (room < 0) {
        forgotSome = true;
      } else if (added.add(List.of(path, secret.id))) {
        forms.forEach(form -> file(form, Math.min(form.length, mostLetters), secret));
      }
    }
  }

  private void file(byte[] letters, int length, Secret secret) {
    if (length < SHORTEST) {
      return;
    }
    long recent = 0;
    for (int i = letters.length - SHORTEST; i < letters.length; i++) {
      recent = recent << Byte.SIZE | (letters[i] & 0xff);
    }
    long ending = ending(recent);
    room -= NEEDLE_BYTES;
    byEnding
        .computeIfAbsent(ending, unused -> new ArrayList<>(1))
        .add(new Needle(length, hash(letters, letters.length, length), secret));
    long[] bits = filter == null ? new long[(1 << FILTER_BITS) / Long.SIZE] : filter;
    bits[bit(ending) >>> 6] |= 1L << bit(ending);
    filter = bits;
  }

  /**
   * In base64 a secret reads in one of three ways, by its offset, and mixes with its neighbours.
   */
  private static List<byte[]> forms(byte[] value) {
    List<byte[]> forms = new ArrayList<>(List.of(value));
    forms.add(HexFormat.of().formatHex(value).getBytes(ISO_8859_1));
    forms.add(HexFormat.of().withUpperCase().formatHex(value).getBytes(ISO_8859_1));
    for (int offset = 0; offset < 3; offset++) {
      byte[] shifted = new byte[offset + value.length];
      System.arraycopy(value, 0, shifted, offset, value.length);
      byte[] encoded = Base64.getEncoder().encode(shifted);
      forms.add(Arrays.copyOfRange(encoded, (offset * 8 + 5) / 6, shifted.length * 8 / 6));
    }
    return forms;
  }

  private static long hash(byte[] ring, long end, int length) {
    long hash = 0;
    for (long i = end - length; i < end; i++) {
      hash = LongSet.mix(hash + ring[(int) (i % ring.length)]);
    }
    return hash;
  }
}
