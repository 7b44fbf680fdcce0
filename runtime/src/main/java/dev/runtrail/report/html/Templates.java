package dev.runtrail.report.html;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.samskivert.mustache.Mustache;
import dev.runtrail.log.SafeText;
import dev.runtrail.log.Sha256;
import dev.runtrail.report.Words;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.Base64;
import java.util.Map;
import java.util.function.Consumer;

/** Fills the page's templates. Every value is escaped, but for our own style sheet and script. */
final class Templates {
  private static final int LONGEST_TEXT = 1200;

  private Templates() {}

  /** An inlined resource, and the hash by which the content security policy allows it. */
  private record Asset(String code, String hash) {
    static Asset of(String name) {
      // A browser hashes the text after it has made its line ends uniform.
      String code = resource(name).replace("\r\n", "\n");
      byte[] digest = Sha256.newDigest().digest(code.getBytes(UTF_8));
      return new Asset(code, Base64.getEncoder().encodeToString(digest));
    }
  }

  static void render(Object view, Consumer<String> out) {
    Mustache.compiler()
        .emptyStringIsFalse(true)
        .withFormatter(Templates::visible)
        .withLoader(name -> new StringReader(resource(name + ".html")))
        .loadTemplate("page")
        .execute(
            view,
            Map.of("style", Asset.of("page.css"), "script", Asset.of("page.js")),
            new Lines(out));
  }

  /** Runs before the escaping for HTML, which would let control and bidi characters through. */
  private static String visible(Object value) {
    if (value instanceof Asset asset) {
      return asset.code;
    }
    if (value instanceof Source source) {
      return SafeText.ofSource(source.text());
    }
    // The library also formats what opens a section, only to see whether it is empty.
    return value instanceof Record
        ? "…"
        : SafeText.forTerminal(Words.shortened(value.toString(), LONGEST_TEXT));
  }

  private static String resource(String name) {
    try (InputStream in = requireNonNull(Templates.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Hands the page on as it is made. */
  private static final class Lines extends Writer {
    private final StringBuilder line = new StringBuilder();
    private final Consumer<String> out;

    Lines(Consumer<String> out) {
      this.out = out;
    }

    @Override
    public void write(char[] text, int offset, int length) {
      for (int i = offset; i < offset + length; i++) {
        if (text[i] == '\n') {
          out.accept(line.toString());
          line.setLength(0);
        } else {
          line.append(text[i]);
        }
      }
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}
  }
}
