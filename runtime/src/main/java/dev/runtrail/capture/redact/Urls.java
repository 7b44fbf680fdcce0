package dev.runtrail.capture.redact;

import dev.runtrail.capture.carry.SecretNames;
import dev.runtrail.capture.carry.SecretValues;
import dev.runtrail.log.Marker;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The credentials in a URL that is being requested. */
final class Urls {
  private static final Pattern PARTS =
      Pattern.compile("(?s)([\\w+.:-]*://)?+([^/?#]*+)([^?#]*+)(.*+)");
  private static final Pattern USER =
      Pattern.compile("(?s)((?:" + Marker.REGEX + "|[^:])*+):?(.*+)");
  private static final Pattern SEGMENT = Pattern.compile("[^/;]++");
  private static final Pattern PARAMETER = Pattern.compile("(?<=[?&#])([^=&#]*+)=([^&#]++)");
  private static final Pattern SIGNATURE = Pattern.compile("(?i)(?:.*[-_])?(?:sig|signature)");

  /**
   * A commit, a UUID or an API's own id: other payloads name these, and a host builds URLs from
   * them.
   */
  private static final Pattern RESOURCE =
      Pattern.compile(
          "\\p{XDigit}{40}|\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}|(?:[a-z]{2,12}[_-]|sha256:)[A-Za-z0-9]++");

  private final Secrets secrets;

  Urls(Secrets secrets) {
    this.secrets = secrets;
  }

  String redact(String url) {
    Matcher parts = PARTS.matcher(secrets.replaceKnown(url));
    if (!parts.matches()) {
      return url;
    }
    String scheme = parts.group(1) == null ? "" : parts.group(1);
    return scheme
        + authority(parts.group(2))
        + SEGMENT
            .matcher(parts.group(3))
            .replaceAll(match -> Matcher.quoteReplacement(segment(match.group())))
        + PARAMETER
            .matcher(parts.group(4))
            .replaceAll(
                match ->
                    Matcher.quoteReplacement(
                        match.group(1) + "=" + parameter(match.group(1), match.group(2))));
  }

  private String authority(String authority) {
    int at = authority.lastIndexOf('@');
    Matcher info = USER.matcher(authority.substring(0, Math.max(at, 0)));
    if (at <= 0 || !info.matches()) {
      return authority;
    }
    String user = Bytes.percentDecoded(info.group(1));
    String password = Bytes.percentDecoded(info.group(2));
    return (user.isEmpty()
            ? ""
            : KeyShapes.isKeyLike(user) ? secrets.conceal(user) : secrets.hide(user))
        + authority.substring(info.end(1), info.start(2))
        + (password.isEmpty() ? "" : secrets.conceal(password))
        + authority.substring(at);
  }

  private String segment(String raw) {
    String segment = Bytes.percentDecoded(raw);
    if (segment.contains(Marker.START) || !SecretValues.looksRandom(segment)) {
      return raw;
    }
    return RESOURCE.matcher(segment).matches() ? secrets.hide(segment) : secrets.conceal(segment);
  }

  private String parameter(String rawName, String raw) {
    String name = Bytes.percentDecoded(rawName);
    String value = Bytes.percentDecoded(raw);
    int scope = value.indexOf('/');
    if (name.equalsIgnoreCase("X-Amz-Credential") && scope > 0) {
      return secrets.conceal(value.substring(0, scope))
          + raw.substring(raw.split("/|%2[fF]", 2)[0].length());
    } else if (SecretNames.isSecret(name) || SIGNATURE.matcher(name).matches()) {
      return secrets.conceal(value);
    }
    return value.contains("/") || value.contains(" ") ? raw : segment(raw);
  }
}
