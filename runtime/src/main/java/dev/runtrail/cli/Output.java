package dev.runtrail.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.runtrail.log.SafeText;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;

/** Standard output and error, in UTF-8 whatever the locale. */
final class Output {
  private final OutputStream out;
  private final PrintStream err;
  private boolean isLost;

  /** A {@code PrintStream} would swallow this, and a full disk would pass for a whole report. */
  static final class LostException extends RuntimeException {
    LostException(IOException cause) {
      super("cannot write the output: " + cause.getMessage(), cause);
    }
  }

  Output(OutputStream out, OutputStream err) {
    this.out = new WriteBehind(out);
    this.err = new PrintStream(err, true, UTF_8);
  }

  void line(String safe) {
    line(safe.getBytes(UTF_8));
  }

  void line(byte[] safe) {
    try {
      out.write(safe);
      out.write('\n');
    } catch (IOException e) {
      throw lost(e);
    }
  }

  /** For what is not lines of text. It throws as {@link #line} does, and is never closed. */
  OutputStream stream() {
    return new OutputStream() {
      @Override
      public void write(int b) {
        try {
          out.write(b);
        } catch (IOException e) {
          throw lost(e);
        }
      }

      @Override
      public void write(byte[] bytes, int offset, int length) {
        try {
          out.write(bytes, offset, length);
        } catch (IOException e) {
          throw lost(e);
        }
      }
    };
  }

  /** Does nothing after a loss, which would otherwise be reported twice. */
  void flush() {
    try {
      if (!isLost) {
        out.flush();
      }
    } catch (IOException e) {
      throw lost(e);
    }
  }

  private LostException lost(IOException cause) {
    isLost = true;
    return new LostException(cause);
  }

  void errorLine(String safe) {
    err.println(safe);
  }

  /** A line on stderr that may quote anything. */
  void notice(String text) {
    errorLine("runtrail: " + SafeText.of(text));
  }
}
