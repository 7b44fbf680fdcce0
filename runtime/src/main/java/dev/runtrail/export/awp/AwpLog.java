package dev.runtrail.export.awp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.runtrail.export.SafeJson;
import dev.runtrail.log.SafeText;
import dev.runtrail.log.Sha256;
import dev.runtrail.verify.Awp;
import dev.runtrail.verify.Entry;
import java.io.IOException;
import java.io.OutputStream;
import java.security.DigestOutputStream;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes AWP's envelopes, each chained to the bytes of the one before. No line is ever held. */
final class AwpLog {
  static final String AGENT = "agent";
  static final String WORLD = "world";

  private static final Form HEADER =
      new Form("{'class':$,'ts_mono_ns':$,'direction':'world','kind':'header','body':{");
  private static final Form END_OF_PARAMS = new Form("}");
  private static final Form END = new Form("},'prev_hash':$}");

  /** A value that writes itself. */
  interface Value {
    void write(JsonGenerator json) throws IOException;
  }

  /** Digits, which need no look for what to escape. */
  record Hex(String digits) implements Value {
    @Override
    public void write(JsonGenerator json) throws IOException {
      json.writeRawUTF8String(digits.getBytes(ISO_8859_1), 0, digits.length());
    }
  }

  private final OutputStream out;
  private final DigestOutputStream line;
  private final JsonGenerator json;
  private @Nullable String head;
  private long time;

  AwpLog(OutputStream out) throws IOException {
    this.out = out;
    this.line = new DigestOutputStream(out, Sha256.newDigest());
    this.json = SafeJson.to(line);
  }

  long time() {
    return time;
  }

  /** The clock never goes back. */
  void advanceTo(long nanos) {
    time = Math.max(time, nanos);
  }

  void beginHeader(String logClass) throws IOException {
    add(HEADER, logClass, time);
  }

  /** Fills each blank with null, a string, a long, a record or a {@link Value}. */
  void add(Form form, @Nullable Object... values) throws IOException {
    json.writeRaw(form.pieces.get(0));
    for (int i = 0; i < values.length; i++) {
      write(values[i]);
      json.writeRaw(form.pieces.get(i + 1));
    }
  }

  void endMessage() throws IOException {
    add(END_OF_PARAMS);
    end();
  }

  /** Closes the body and its envelope. */
  void end() throws IOException {
    add(END, head == null ? null : new Hex(head));
    json.flush();
    head = Sha256.hex(line.getMessageDigest().digest());
    out.write('\n');
  }

  void seal() throws IOException {
    out.write(Awp.seal(Long.toString(time), Objects.requireNonNull(head)).getBytes(UTF_8));
    out.write('\n');
  }

  private void write(@Nullable Object value) throws IOException {
    if (value instanceof Long number) {
      json.writeNumber(number);
    } else if (value instanceof Entry record) {
      json.flush();
      line.write(SafeText.ofJson(record.text()));
    } else if (value == null || value instanceof String) {
      json.writeString((String) value);
    } else {
      ((Value) value).write(json);
    }
  }
}
