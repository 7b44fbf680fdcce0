package dev.runtrail.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds one JSON object of a command's output, with its members in the order given. */
public final class JsonObject {
  private final CanonicalJson members = new CanonicalJson();

  /** Takes what {@link CanonicalJson} does, integers and other objects. Null is left out. */
  public JsonObject put(String key, @Nullable Object value) {
    if (value != null) {
      key(key);
      write(value);
    }
    return this;
  }

  /** For a value that is JSON already. */
  public JsonObject putEncoded(String key, byte[] json) {
    key(key);
    members.raw(json);
    return this;
  }

  /** Adds another's members, which need not be encoded again. */
  public JsonObject putAll(JsonObject other) {
    if (other.members.length() > 0) {
      separate();
      members.raw(other.members.array(), other.members.length());
    }
    return this;
  }

  /** Takes out all members, so that one object's memory can serve for many. */
  public JsonObject clear() {
    members.reset();
    return this;
  }

  /** One line that is safe on a terminal. */
  public String line() {
    return new String(utf8(), UTF_8);
  }

  /** Writes the {@link #line} and its end, as a rule without copying it. */
  public void writeLine(OutputStream out) throws IOException {
    if (Scan.printableUntil(members.array(), 0, members.length()) < members.length()) {
      out.write(utf8());
    } else {
      out.write('{');
      out.write(members.array(), 0, members.length());
      out.write('}');
    }
    out.write('\n');
  }

  private byte[] utf8() {
    byte[] json = new byte[members.length() + "{}".length()];
    json[0] = '{';
    System.arraycopy(members.array(), 0, json, 1, members.length());
    json[json.length - 1] = '}';
    return SafeText.ofJson(json);
  }

  private void key(String key) {
    separate();
    members.value(key);
    members.punctuation(':');
  }

  private void separate() {
    if (members.length() > 0) {
      members.punctuation(',');
    }
  }

  private void write(Object value) {
    if (value instanceof JsonObject object) {
      members.punctuation('{');
      members.raw(object.members.array(), object.members.length());
      members.punctuation('}');
    } else if (value instanceof List<?> items) {
      members.punctuation('[');
      for (int i = 0; i < items.size(); i++) {
        if (i > 0) {
          members.punctuation(',');
        }
        write(items.get(i));
      }
      members.punctuation(']');
    } else {
      members.value(value instanceof Integer number ? Long.valueOf(number) : value);
    }
  }
}
