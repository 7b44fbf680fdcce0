package dev.runtrail.capture.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.runtrail.log.Marker;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Says which key a request used, without revealing it. The hash is plain, so that a key's owner can
 * match it; anything that could be guessed from such a hash therefore gets none.
 */
final class Credentials {
  private static final int SHORTEST_BYTES = 20;
  private static final String AWS_CREDENTIAL = "Credential=";
  private static final Set<String> KEY_SCHEMES = Set.of("bearer", "token", "key", "api-key");
  private static final List<String> KEY_HEADERS = List.of("x-api-key", "api-key", "x-goog-api-key");
  private static final Set<String> KEY_PARAMETERS =
      Set.of("key", "api_key", "api-key", "apikey", "access_token");

  private Credentials() {}

  static @Nullable String fingerprint(Target target, Headers headers) {
    for (String key : keys(target, headers)) {
      if (key.getBytes(UTF_8).length >= SHORTEST_BYTES) {
        return Marker.of(key.getBytes(UTF_8));
      }
    }
    return null;
  }

  /** All that the request presents in order to be let in. */
  static List<String> presented(Target target, Headers headers) {
    List<String> all = keys(target, headers);
    all.add(header(headers, "X-Amz-Security-Token"));
    all.removeIf(String::isEmpty);
    return all;
  }

  private static List<String> keys(Target target, Headers headers) {
    List<String> keys = new ArrayList<>();
    keys.add(inAuthorization(header(headers, "Authorization")));
    for (String name : KEY_HEADERS) {
      keys.add(header(headers, name));
    }
    addParameters(target.query(), "&", keys);
    addParameters(header(headers, "Cookie"), ";", keys);
    return keys;
  }

  /** Empty for Basic, Digest and any other scheme that may be made from a password. */
  private static String inAuthorization(String value) {
    int space = value.indexOf(' ');
    if (space < 0) {
      return value.contains(":") ? "" : value;
    }
    String scheme = value.substring(0, space).toLowerCase(Locale.ROOT);
    int credential = value.indexOf(AWS_CREDENTIAL);
    if (scheme.startsWith("aws4-") && credential >= 0) {
      return accessKeyId(value.substring(credential + AWS_CREDENTIAL.length()));
    }
    return KEY_SCHEMES.contains(scheme) ? value.substring(space).strip() : "";
  }

  private static void addParameters(String pairs, String separator, List<String> keys) {
    for (String pair : pairs.split(separator, -1)) {
      int equals = pair.indexOf('=');
      String name = pair.substring(0, Math.max(equals, 0)).strip().toLowerCase(Locale.ROOT);
      if (KEY_PARAMETERS.contains(name)) {
        keys.add(Target.decoded(pair.substring(equals + 1)));
      } else if (name.equals("x-amz-credential")) {
        keys.add(accessKeyId(Target.decoded(pair.substring(equals + 1))));
      }
    }
  }

  /** The date, region and service follow it. */
  private static String accessKeyId(String credential) {
    return credential.substring(0, Math.max(credential.indexOf('/'), 0));
  }

  private static String header(Headers headers, String name) {
    String value = headers.value(name);
    return value == null ? "" : value.strip();
  }
}
