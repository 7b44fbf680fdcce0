package dev.runtrail.witness;

import java.util.Base64;
import java.util.List;

/**
 * A text and its signatures, as c2sp.org/signed-note defines them.
 *
 * @param text ends in a newline
 */
record Note(String text, List<Signature> signatures) {
  static final String SIGNATURE_MARK = "— ";

  /** The bytes are the key's id, then the signature proper. */
  record Signature(String keyName, byte[] bytes) {
    String line() {
      return SIGNATURE_MARK + keyName + " " + Base64.getEncoder().encodeToString(bytes) + "\n";
    }
  }

  String format() {
    StringBuilder note = new StringBuilder(text).append('\n');
    signatures.forEach(signature -> note.append(signature.line()));
    return note.toString();
  }
}
