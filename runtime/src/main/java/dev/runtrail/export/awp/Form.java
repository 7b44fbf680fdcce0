package dev.runtrail.export.awp;

import com.fasterxml.jackson.core.io.SerializedString;
import java.util.List;
import java.util.stream.Stream;

/** A stretch of JSON with blanks for values. Most of an export is such text, encoded only once. */
final class Form {
  /** The text before, between and after the blanks. */
  final List<SerializedString> pieces;

  /** In the text, ' stands for " and $ for a blank. */
  Form(String text) {
    pieces =
        Stream.of(text.replace('\'', '"').split("\\$", -1)).map(SerializedString::new).toList();
  }

  /** Opens an envelope and its body. The first blank takes the time. */
  static Form envelope(String direction, String kind, String body) {
    return new Form(
        "{'ts_mono_ns':$,'direction':'%s','kind':'%s','body':{%s".formatted(direction, kind, body));
  }

  /** Opens an envelope, its body and that message's parameters. */
  static Form message(String direction, String method, String params) {
    return envelope(
        direction,
        "message",
        "'jsonrpc':'2.0','method':'%s','params':{%s".formatted(method, params));
  }
}
