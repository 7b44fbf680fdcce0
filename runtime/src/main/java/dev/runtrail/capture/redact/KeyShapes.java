package dev.runtrail.capture.redact;

import dev.runtrail.capture.carry.SecretValues;
import dev.runtrail.log.Marker;
import java.util.List;
import java.util.regex.Pattern;

/** Credentials that can be told by their looks alone. */
final class KeyShapes {
  private static final String PEM = "-----BEGIN ";
  private static final String JWT = "eyJ";

  static final List<String> PREFIXES =
      List.of(
          PEM,
          JWT,
          "Bearer ",
          "bearer ",
          "sk-",
          "sk_live_",
          "sk_test_",
          "rk_live_",
          "whsec_",
          "ghp_",
          "gho_",
          "ghu_",
          "ghs_",
          "ghr_",
          "github_pat_",
          "glpat-",
          "xoxb-",
          "xoxp-",
          "xoxa-",
          "xapp-",
          "AKIA",
          "ASIA",
          "ABSK",
          "AIza",
          "ya29.",
          "GOCSPX-",
          "hf_",
          "gsk_",
          "xai-",
          "pplx-",
          "npm_",
          "pypi-");

  private static final Pattern AWS_ID = Pattern.compile("A[KS]IA[A-Z0-9]{16}");
  private static final Pattern SIGNED_JWT = Pattern.compile("[\\w-]{10,}+(?:\\.[\\w-]*+){2,4}+");
  private static final int SHORTEST = 16;
  private static final int SHORTEST_PEM_LINE = 40;

  /** Room for the headers of an encrypted key, or for the code between the lines of a literal. */
  private static final int LONGEST_PEM_GAP = 160;

  private KeyShapes() {}

  static boolean isKeyLike(String value) {
    return value.length() >= SHORTEST
        && value.chars().noneMatch(c -> Bytes.isSpace(c) || c == '"')
        && (SecretValues.looksRandom(value)
            || (isMixed(value) && !SecretValues.isPlaceholder(value)));
  }

  /** Looks at the start of a word, and returns where to go on. */
  static int at(Spotter spotter, int start) {
    for (String prefix : PREFIXES) {
      if (spotter.view.has(start, prefix)) {
        if (prefix.equals(PEM)) {
          return privateKey(spotter, start + PEM.length());
        } else if (prefix.endsWith(" ")) {
          token(spotter, start + prefix.length(), true);
          return start;
        }
        return key(spotter, start, prefix);
      }
    }
    return start;
  }

  /**
   * Takes what starts there if it looks like a key, or only not like a name if {@code isLikely}.
   */
  static boolean token(Spotter spotter, int start, boolean isLikely) {
    int end =
        withoutFullStop(
            spotter, spotter.skip(start, c -> Bytes.isWord(c) || "+/.~".indexOf(c) >= 0));
    if (end - start < SHORTEST) {
      return false;
    }
    String token = spotter.view.slice(start, end);
    boolean isKey = isLikely ? isKeyLike(token) : SecretValues.looksRandom(token);
    if (isKey) {
      spotter.found(start, spotter.skip(end, c -> c == '='));
    }
    return isKey;
  }

  private static int key(Spotter spotter, int start, String prefix) {
    String more =
        prefix.equals(JWT) || prefix.endsWith(".") ? "." : prefix.equals("ABSK") ? "+/=" : "";
    int end = spotter.skip(start, c -> Bytes.isWord(c) || more.indexOf(c) >= 0);
    String key = spotter.view.slice(start, withoutFullStop(spotter, end));
    boolean isKey =
        switch (prefix) {
          case "AKIA", "ASIA" -> AWS_ID.matcher(key).matches();
          case JWT -> SIGNED_JWT.matcher(key).matches();
          default -> key.length() > prefix.length() && isKeyLike(key.substring(prefix.length()));
        };
    if (isKey) {
      spotter.found(start, start + key.length());
    }
    return end;
  }

  /** Each line is a secret of its own, so that it is also known with a line number before it. */
  private static int privateKey(Spotter spotter, int label) {
    Decoded view = spotter.view;
    int at = spotter.skip(label, c -> c == ' ' || Bytes.isLetter(c) || Bytes.isDigit(c));
    if (!view.slice(label, at).contains("PRIVATE KEY")) {
      return at;
    }
    int header = at;
    int shortStart = 0;
    int shortEnd = 0;
    for (int last = at;
        at < view.length && at - last < LONGEST_PEM_GAP && at - label < Spotter.LONGEST_VALUE; ) {
      int end = spotter.skip(at, Bytes::isBase64);
      if (view.has(at, "-----END ")) {
        if (last > header && shortStart >= last) {
          spotter.found(shortStart, shortEnd);
        }
        return at;
      } else if (end - at >= SHORTEST_PEM_LINE) {
        spotter.found(at, end);
        last = end;
      } else if (end > at
          && (spotter.skip(end, c -> c == '=') - at) % 4 == 0
          && shortStart < last) {
        shortStart = at;
        shortEnd = end;
      } else if (view.has(at, Marker.START)) {
        end = at + Marker.LENGTH;
        last = end;
      }
      at = Math.max(end, at + 1);
      if (at >= view.length || at - last >= LONGEST_PEM_GAP) {
        return last;
      }
    }
    return at;
  }

  private static int withoutFullStop(Spotter spotter, int end) {
    return spotter.view.at(end - 1) == '.' ? end - 1 : end;
  }

  /** Names have a number or two; keys have digits all over. */
  private static boolean isMixed(String value) {
    return value.chars().filter(Bytes::isDigit).count() >= 4
        && value.chars().anyMatch(Bytes::isLetter);
  }
}
