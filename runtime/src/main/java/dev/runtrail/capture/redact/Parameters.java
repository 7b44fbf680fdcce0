package dev.runtrail.capture.redact;

import dev.runtrail.log.Marker;
import org.jspecify.annotations.Nullable;

/** Credentials in forms, in URLs that a text quotes, and in settings. */
final class Parameters {
  private static final int LONGEST_USER_INFO = 512;
  private static final int LONGEST_PART_HEADERS = 512;

  /** Holds a key's id, which is known by its shape, and then a date and a region. */
  private static final String AWS_SCOPE = "X-Amz-Credential";

  private static final String PART = "form-data; name";

  private Parameters() {}

  /** Looks at an equals sign, and returns where to go on. */
  static int at(Spotter spotter, int equals) {
    Decoded view = spotter.view;
    if (view.has(equals - PART.length(), PART)) {
      return part(spotter, equals);
    }
    CredentialName name = CredentialName.before(view, equals);
    boolean isVague =
        view.has(equals - 3, "key") || view.has(equals - 4, "code") || view.has(equals - 3, "sig");
    if ((name == null && !isVague) || view.isPercentEncoded(equals) || view.at(equals + 1) == '=') {
      return setting(spotter, equals);
    }
    if (view.has(equals - AWS_SCOPE.length(), AWS_SCOPE)) {
      return equals;
    }
    int before = view.at(CredentialName.start(view, equals) - 1);
    boolean follows = before == '?' || before == '&';
    if (!follows && before != -1 && before != '"' && before != '\'' && !Bytes.isSpace(before)) {
      return setting(spotter, equals);
    }
    int end = valueEnd(spotter, equals + 1, spotter.isForm ? "&" : "&?#\"'`<>\\,;()");
    boolean leads = view.at(end) == '&' && Bytes.isLetter(view.at(end + 1));
    if (end == equals + 1 || !(follows || leads || spotter.isForm)) {
      return setting(spotter, equals);
    }
    int start = view.start(equals + 1);
    String raw = Unescaper.all(Bytes.string(view.raw, start, view.end(end - 1)));
    String value = Bytes.percentDecoded(spotter.isForm ? raw.replace('+', ' ') : raw);
    if (isSecret(spotter, name, value)) {
      spotter.found(start, view.end(end - 1), value, "", true);
      return end;
    }
    return equals;
  }

  /** Outside JSON and forms the text may be code, so the value itself must look like a key. */
  static int setting(Spotter spotter, int separator) {
    Decoded view = spotter.view;
    int nameEnd = separator - (view.at(separator - 1) == ' ' ? 1 : 0);
    nameEnd -= Literals.isQuote(view.at(nameEnd - 1)) ? 1 : 0;
    CredentialName name = CredentialName.before(view, nameEnd);
    if (name == null || Literals.setting(spotter, name, nameEnd, separator)) {
      return separator;
    }
    int start = spotter.skip(separator + 1, c -> c == ' ');
    start += Literals.isQuote(view.at(start)) ? 1 : 0;
    start += view.has(start, "Basic ") || view.has(start, "token ") ? "Basic ".length() : 0;
    return KeyShapes.token(spotter, start, false) ? start : separator;
  }

  /** Looks at the {@code ://} of a URL. */
  static int userInfo(Spotter spotter, int scheme) {
    Decoded view = spotter.view;
    int encodings = view.percentEncodings(scheme);
    int colon = -1;
    int last = -1;
    for (int at = scheme + 3; at < view.length && at - scheme < LONGEST_USER_INFO; at++) {
      int c = view.at(at);
      if (view.has(at, Marker.START)) {
        at += Marker.LENGTH - 1;
      } else if ((c <= ' ' || ":@/?#\"'`<>\\,".indexOf(c) >= 0)
          && view.percentEncodings(at) <= encodings) {
        if (c == '@') {
          last = at;
        } else if (c != ':') {
          break;
        } else if (colon < 0) {
          colon = at;
        }
      }
    }
    int start = colon < 0 || colon > last ? scheme + 3 : colon + 1;
    if (start < last) {
      String value = view.slice(start, last);
      if (start == colon + 1 ? !Spotter.isStandIn(value) : spotter.isKeyLike(value)) {
        spotter.found(start, last);
      }
    }
    return scheme;
  }

  /** A field of a multipart form, whose value is the line after its headers. */
  private static int part(Spotter spotter, int equals) {
    Decoded view = spotter.view;
    int nameEnd = spotter.skip(equals + 2, c -> Bytes.isWord(c) || c == '.');
    CredentialName name = CredentialName.before(view, nameEnd);
    int start = nameEnd;
    while (name != null && start - nameEnd < LONGEST_PART_HEADERS && !view.has(start, "\r\n\r\n")) {
      start++;
    }
    if (view.has(start, "\r\n\r\n")) {
      start += 4;
      int end = spotter.skip(start, c -> c != '\r' && c != '\n');
      if (start < end
          && view.has(end, "\r\n--")
          && isSecret(spotter, name, view.slice(start, end))) {
        spotter.found(start, end);
      }
    }
    return equals;
  }

  private static boolean isSecret(Spotter spotter, @Nullable CredentialName name, String value) {
    boolean isNamed = name == CredentialName.PROTOCOL || name == CredentialName.CERTAIN;
    return isNamed ? spotter.isForm || !Spotter.isStandIn(value) : spotter.isKeyLike(value);
  }

  private static int valueEnd(Spotter spotter, int from, String enders) {
    Decoded view = spotter.view;
    int at = from;
    while (at < view.length && at - from < Spotter.LONGEST_VALUE) {
      int c = view.at(at);
      if ((c <= ' ' || enders.indexOf(c) >= 0) && !view.isPercentEncoded(at)) {
        break;
      }
      at++;
    }
    return at;
  }
}
