package dev.runtrail.capture.redact;

import dev.runtrail.capture.carry.SecretNames;
import dev.runtrail.log.Marker;
import java.util.Base64;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The credentials in a header. */
final class HeaderValues {
  private static final Pattern SCHEME = Pattern.compile("(?s)([A-Za-z][\\w.-]*+ ++)(.++)");
  private static final Pattern AWS_PART = Pattern.compile("(Credential=|Signature=)([^/,\\s]++)");
  private static final Pattern COOKIE =
      Pattern.compile("(?<=^|;)(\\s*+(?:[^=;]*+=)?+\"?+)([^;\"]++)");
  private static final Set<String> URLS = Set.of("location", "content-location", "referer");

  /** Named like secrets, but new in each request. */
  private static final Pattern HARMLESS =
      Pattern.compile(".*idempotency.*|sec-websocket-key|access-control-.*");

  private final Secrets secrets;

  HeaderValues(Secrets secrets) {
    this.secrets = secrets;
  }

  String redact(String header, String value) {
    String name = header.toLowerCase(Locale.ROOT);
    if (value.isBlank() || HARMLESS.matcher(name).matches()) {
      return value;
    } else if (name.endsWith("authorization")) {
      return authorization(value.strip());
    } else if (name.equals("cookie")) {
      return COOKIE.matcher(value).replaceAll(this::cookie);
    } else if (name.equals("set-cookie")) {
      return COOKIE.matcher(value).replaceFirst(this::cookie);
    } else if (URLS.contains(name)) {
      return new Urls(secrets).redact(value);
    } else if (SecretNames.isSecret(header)) {
      return value.startsWith("Bearer ")
          ? authorization(value.strip())
          : secrets.conceal(value.strip());
    }
    return name.endsWith("signature") ? secrets.hide(value.strip()) : value;
  }

  private String cookie(MatchResult cookie) {
    return Matcher.quoteReplacement(
        cookie.group(1) + secrets.conceal(Bytes.percentDecoded(cookie.group(2).strip())));
  }

  private String authorization(String value) {
    Matcher parts = SCHEME.matcher(value);
    if (!parts.matches()) {
      return secrets.conceal(value);
    }
    String scheme = parts.group(1).strip().toLowerCase(Locale.ROOT);
    String credentials = parts.group(2);
    if (scheme.startsWith("aws4-") && credentials.contains("Signature=")) {
      // A signature is new each time, and of no use for another request.
      return AWS_PART
          .matcher(value)
          .replaceAll(
              part ->
                  part.group(1)
                      + (part.group(1).startsWith("C")
                          ? secrets.conceal(part.group(2))
                          : secrets.hide(part.group(2))));
    }
    return parts.group(1)
        + (scheme.equals("basic") ? basic(credentials) : secrets.conceal(credentials));
  }

  /** Where the password is known, its marker stands for the pair: a replayed host has only that. */
  private String basic(String encoded) {
    String pair;
    try {
      pair = Bytes.string(Base64.getDecoder().decode(encoded));
    } catch (IllegalArgumentException e) {
      return secrets.conceal(encoded);
    }
    int colon = pair.indexOf(':', pair.startsWith(Marker.START) ? Marker.LENGTH : 0);
    // Some services take a key as the user, with no password.
    String secret =
        colon == pair.length() - 1 && colon > 0
            ? pair.substring(0, colon)
            : pair.substring(colon + 1);
    String known = secrets.markerOf(secret);
    if (known != null) {
      secrets.learn(encoded, known);
    }
    String marker = secrets.conceal(encoded);
    secrets.learn(secret);
    return marker;
  }
}
