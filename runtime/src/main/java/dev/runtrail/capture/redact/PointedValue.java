package dev.runtrail.capture.redact;

import dev.runtrail.log.Marker;
import dev.runtrail.log.Sha256;
import java.security.MessageDigest;
import org.jspecify.annotations.Nullable;

/**
 * Works out the marker of a JSON value as it streams by. An object or array is hashed as compact
 * JSON, with markers for its distinctive strings and numbers: a replayed host has only those.
 */
final class PointedValue {
  private final Secrets secrets;
  private final MessageDigest whole = Sha256.newDigest();
  private final MessageDigest longLeaf = Sha256.newDigest();
  private final StringBuilder leaf = new StringBuilder();
  private boolean isLong;
  private boolean isInLeaf;
  private boolean isString;
  private boolean needsComma;

  PointedValue(Secrets secrets) {
    this.secrets = secrets;
  }

  void open(@Nullable String name, int first) {
    isInLeaf = first != '{' && first != '[';
    isString = first == '"';
    add(
        (needsComma ? "," : "")
            + (name == null ? "" : '"' + name + "\":")
            + (isInLeaf ? "" : Character.toString(first)));
    needsComma = false;
  }

  void text(int b) {
    leaf.append((char) b);
    if (leaf.length() > Secrets.LONGEST) {
      longLeaf.update(Bytes.of(takeLeaf()));
      secrets.forget();
      isLong = true;
    }
  }

  void close(int last) {
    if (!isInLeaf) {
      add(Character.toString(last));
    } else if (isLong || Secrets.isDistinctive(leaf.toString())) {
      add('"' + concealLeaf() + '"');
    } else {
      add(isString ? '"' + takeLeaf() + '"' : takeLeaf());
    }
    isInLeaf = false;
    needsComma = true;
  }

  String finish(int last) {
    if (isInLeaf) {
      return concealLeaf();
    }
    close(last);
    return Marker.ofDigest(whole.digest());
  }

  private String concealLeaf() {
    String rest = takeLeaf();
    String marker =
        isLong ? Marker.ofDigest(longLeaf.digest(Bytes.of(rest))) : secrets.conceal(rest);
    isLong = false;
    return marker;
  }

  private String takeLeaf() {
    String text = leaf.toString();
    leaf.setLength(0);
    return text;
  }

  private void add(String text) {
    whole.update(Bytes.of(text));
  }
}
