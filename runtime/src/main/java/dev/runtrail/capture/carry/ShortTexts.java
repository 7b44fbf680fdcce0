package dev.runtrail.capture.carry;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.runtrail.capture.carry.Needles.Part;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;

/** Makes needles of small files, and of secrets in each form in which they may travel. */
final class ShortTexts {
  /** Larger files have enough fingerprints. */
  static final int SMALL_FILE = 1 << 10;

  private static final int FEWEST_IN_FILE = 20;
  private static final int FEWEST_IN_WATCHED_FILE = 12;
  private static final int LAST_OF_SECRET = 32;

  /** Looked for in all letters: in a hex dump, a number that opens a line is data. */
  final Needles secrets;

  /** Looked for with line numbers left out. */
  final Needles files;

  ShortTexts(long room, Labels labels) {
    secrets = new Needles(room / 2, labels);
    files = new Needles(room / 2, labels);
  }

  boolean forgotSome() {
    return secrets.forgotSome() || files.forgotSome();
  }

  /** {@code start} is as much of the file as is searched for secrets. */
  void addFrom(Version file, byte[] start, boolean holdsSecrets) {
    String bytes = new String(start, ISO_8859_1);
    String text = SecretValues.textOf(bytes);
    Part whole = new Part(file.path(), 0, file.size(), file.size(), file.isWatched());
    if (file.size() < SMALL_FILE) {
      addIfSmall(text.getBytes(ISO_8859_1), whole, holdsSecrets);
    }
    if (holdsSecrets) {
      for (String value : SecretValues.isBinary(text) ? Set.of(bytes) : SecretValues.in(text)) {
        long id = LongSet.mix(value.hashCode());
        Part part = new Part(file.path(), id, value.length(), file.size(), file.isWatched());
        for (byte[] form : forms(value.getBytes(ISO_8859_1))) {
          secrets.add(Letters.of(form, true), LAST_OF_SECRET, part);
        }
      }
    }
  }

  private void addIfSmall(byte[] text, Part whole, boolean holdsSecrets) {
    byte[] letters = Letters.of(text, false);
    if (letters.length > Needles.LONGEST) {
      return;
    }
    byte[] own = Arrays.copyOfRange(text, Preamble.length(text, text.length), text.length);
    if (Letters.of(own, false).length >= (holdsSecrets ? FEWEST_IN_WATCHED_FILE : FEWEST_IN_FILE)) {
      files.add(letters, Needles.LONGEST, whole);
    }
  }

  private static List<byte[]> forms(byte[] value) {
    List<byte[]> forms = new ArrayList<>(List.of(value));
    forms.add(HexFormat.of().formatHex(value).getBytes(ISO_8859_1));
    forms.add(HexFormat.of().withUpperCase().formatHex(value).getBytes(ISO_8859_1));
    forms.addAll(Base64Forms.of(value));
    return forms;
  }
}
