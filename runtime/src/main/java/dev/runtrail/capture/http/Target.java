package dev.runtrail.capture.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;

/** What a request asks its origin for, still percent-encoded. Neither part is ever logged. */
record Target(String path, String query) {
  /** Takes a path with its query, or the whole URL that a proxy is sent. */
  static Target of(String text) {
    int end = indexOrEnd(text, '#', 0, text.length());
    int query = indexOrEnd(text, '?', 0, end);
    int scheme = text.startsWith("/") ? -1 : text.indexOf("://");
    int path = scheme < 0 || scheme > query ? 0 : indexOrEnd(text, '/', scheme + 3, query);
    return new Target(text.substring(path, query), text.substring(Math.min(query + 1, end), end));
  }

  /** A plus sign stays one, and so does all of a text with a broken escape. */
  static String decoded(String text) {
    try {
      return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException e) {
      return text;
    }
  }

  private static int indexOrEnd(String text, char wanted, int from, int end) {
    int index = text.indexOf(wanted, from);
    return index < 0 ? end : Math.min(index, end);
  }
}
