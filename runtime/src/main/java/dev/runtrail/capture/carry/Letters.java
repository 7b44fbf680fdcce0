package dev.runtrail.capture.carry;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;

/**
 * Reduces text to what survives quoting: its letters and digits, with escapes undone.
 *
 * <p>Files and requests are reduced alike, and a run of backslashes counts as one. So it does not
 * matter how often a text was escaped on its way, or whether the file holds escapes itself.
 */
final class Letters {
  interface Sink {
    /** {@code isLineNumber} marks a number that opens a line, which a tool may have added. */
    void accept(byte[] letters, int from, int to, boolean isLineNumber);

    /** At a quotation mark that is not escaped. */
    default void endOfString() {}
  }

  /** Starts the three bytes of each of U+2000 to U+2FFF: dashes, arrows, box drawing. */
  private static final int SYMBOL = 0xe2;

  private static final String AFTER_LINE_NUMBER = " \t\r\n:|.-)]" + (char) SYMBOL;

  /** A number may follow any start of this word, as in {@code L7} or {@code Line 7}. */
  private static final String LINE = "line";

  private static final int LONGEST_LINE_NUMBER = 9;
  private static final int PIECE = 4096;

  /** An unfinished escape or line number can add this much to a piece. */
  private static final int SLACK = 32;

  // Between escapes and line numbers, the reader is in one of these states. Each is also the place
  // of six bits in a row of STEPS, which hold the next state. Only the one after a letter is odd.
  private static final int BUSY = 0;
  private static final int IN_LINE = 6;
  private static final int BACKSLASH = 6;
  private static final int AT_START = 18;
  private static final int AFTER_LETTER = 31;

  /** What {@link #escaped} does with each byte, in each of the states. */
  private static final long[] STEPS = steps();

  private final Sink sink;
  private byte[] letters = new byte[SLACK];
  private int length;

  /** Where the number that opens this line starts; negative once the line has other letters. */
  private int numberStart;

  private boolean afterBackslash;
  private int symbolBytesLeft;
  private int hexDigitsLeft;
  private int hexValue;
  private boolean isPercent;
  private int firstPercentDigit;
  private char highSurrogate;

  Letters(Sink sink) {
    this.sink = sink;
  }

  static byte[] of(byte[] text, boolean withLineNumbers) {
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    Letters letters =
        new Letters(
            (kept, from, to, isNumber) ->
                all.write(kept, from, isNumber && !withLineNumbers ? 0 : to - from));
    letters.accept(text, 0, text.length);
    letters.endLine();
    return all.toByteArray();
  }

  void accept(byte[] text, int from, int to) {
    int room = Math.min(PIECE, to - from) + SLACK;
    if (letters.length < room) {
      letters = Arrays.copyOf(letters, room);
    }
    for (int at = from; at < to; flush()) {
      int end = Math.min(to, at + PIECE);
      while (at < end) {
        at = state() == BUSY ? at : byTable(text, at, end);
        if (at < end) {
          step(text[at++]);
        }
      }
    }
  }

  /** One byte, without the table. */
  void step(byte next) {
    if (escaped(next & 0xff)) {
      flush();
      sink.endOfString();
    }
  }

  void endLine() {
    escaped('\n');
    flush();
  }

  /** Nearly all bytes pass here, with no branch for letters, line ends or short escapes. */
  private int byTable(byte[] text, int from, int to) {
    int state = state();
    int at = from;
    for (int end = at; at == end && at < to; ) {
      end = Math.min(to, at + Long.SIZE);
      long marks = 0;
      for (; at < end; at++) {
        int next = (int) (STEPS[text[at] & 0xff] >>> state) & 63;
        if (next == BUSY) {
          break;
        }
        marks = marks >>> 1 | (long) next << (Long.SIZE - 1);
        state = next;
      }
      keep(text, at - Long.SIZE, marks);
    }
    enter(state);
    return at;
  }

  /** Keeps those of the 64 bytes from {@code start} whose bits are set. */
  private void keep(byte[] text, int start, long marks) {
    byte[] out = letters;
    int end = length + Long.bitCount(marks);
    long left = marks;
    for (int i = length; i < end; i++, left &= left - 1) {
      out[i] = text[start + Long.numberOfTrailingZeros(left)];
    }
    length = end;
  }

  private int state() {
    return (hexDigitsLeft | symbolBytesLeft) != 0 || (numberStart >= 0 && numberStart < length)
        ? BUSY
        : (numberStart < 0 ? IN_LINE : AT_START) + (afterBackslash ? BACKSLASH : 0);
  }

  private void enter(int state) {
    afterBackslash = state == IN_LINE + BACKSLASH || state == AT_START + BACKSLASH;
    numberStart = state == AT_START || state == AT_START + BACKSLASH ? length : -1;
  }

  /** Returns whether this is a quotation mark that no backslash precedes. */
  private boolean escaped(int c) {
    return !(hexDigitsLeft > 0 && tookHexDigit(c)) && outsideHex(c);
  }

  private boolean outsideHex(int c) {
    boolean isEscape = afterBackslash;
    afterBackslash = c == '\\';
    if (c == '%' || (isEscape && c == 'u')) {
      isPercent = c == '%';
      hexDigitsLeft = isPercent ? 2 : 4;
      hexValue = 0;
    } else if (!afterBackslash) {
      unescaped(isEscape ? standsFor(c) : c);
    }
    return !isEscape && c == '"';
  }

  private static int standsFor(int afterBackslash) {
    return switch (afterBackslash) {
      case 'n' -> '\n';
      case 'r', 't', 'b', 'f' -> ' ';
      default -> afterBackslash;
    };
  }

  private boolean tookHexDigit(int c) {
    int digit = Character.digit(c, 16);
    if (digit < 0) {
      if (isPercent && hexDigitsLeft == 1) {
        unescaped(firstPercentDigit);
      }
      hexDigitsLeft = 0;
      return false;
    }
    firstPercentDigit = c;
    hexValue = hexValue << 4 | digit;
    if (--hexDigitsLeft == 0) {
      decoded((char) hexValue);
    }
    return true;
  }

  /** What an escape stood for may begin the next one. */
  private void decoded(char c) {
    if (isPercent || c < 0x80) {
      outsideHex(c);
    } else if (Character.isHighSurrogate(c)) {
      highSurrogate = c;
    } else {
      char[] units = Character.isLowSurrogate(c) ? new char[] {highSurrogate, c} : new char[] {c};
      for (byte b : new String(units).getBytes(UTF_8)) {
        unescaped(b & 0xff);
      }
    }
  }

  private void unescaped(int c) {
    if (symbolBytesLeft > 0 && c >= 0x80) {
      symbolBytesLeft--;
      return;
    }
    symbolBytesLeft = c == SYMBOL ? 2 : 0;
    if (numberStart >= 0) {
      followLineNumber(c);
    }
    if (isLetter(c)) {
      letters[length++] = (byte) c;
    } else if (c == '\n') {
      numberStart = length;
    }
  }

  private void followLineNumber(int c) {
    int held = length - numberStart;
    boolean hasDigits = held > 0 && letters[length - 1] <= '9';
    if (isLetter(c)) {
      boolean spellsLine = !hasDigits && held < LINE.length() && (c | ' ') == LINE.charAt(held);
      boolean goesOn = spellsLine || (c <= '9' && held < LONGEST_LINE_NUMBER);
      numberStart = goesOn ? numberStart : -1;
    } else if (hasDigits && AFTER_LINE_NUMBER.indexOf(c) < 0) {
      numberStart = -1;
    } else if (hasDigits) {
      sink.accept(letters, 0, numberStart, false);
      sink.accept(letters, numberStart, length, true);
      length = 0;
      numberStart = 0;
    }
  }

  /** Keeps back only what may yet turn out to be a line number. */
  private void flush() {
    int certain = numberStart < 0 ? length : numberStart;
    sink.accept(letters, 0, certain, false);
    length -= certain;
    System.arraycopy(letters, certain, letters, 0, length);
    numberStart = Math.min(numberStart, 0);
  }

  private static boolean isLetter(int c) {
    return c >= 0x80
        ? c != SYMBOL
        : (c >= '0' && c <= '9') || ((c | ' ') >= 'a' && (c | ' ') <= 'z');
  }

  /** Tries every step, so that the rules are written once. */
  private static long[] steps() {
    long[] steps = new long[256];
    Letters trial = new Letters((kept, from, to, isNumber) -> {});
    int[] states = {IN_LINE, IN_LINE + BACKSLASH, AT_START, AT_START + BACKSLASH, AFTER_LETTER};
    for (int c = 0; c < steps.length; c++) {
      for (int state : states) {
        trial.length = 0;
        trial.hexDigitsLeft = 0;
        trial.symbolBytesLeft = 0;
        trial.enter(state);
        int next = trial.escaped(c) ? BUSY : trial.state();
        steps[c] |= (long) (next != BUSY && trial.length > 0 ? AFTER_LETTER : next) << state;
      }
    }
    return steps;
  }
}
