package dev.runtrail.capture.file;

import java.util.Arrays;

/**
 * Numbers the distinct lines of one text. A map would cost three objects a line, in the host's
 * heap.
 */
final class LineNumbers {
  static final int UNKNOWN = -1;

  /** Differs in each run, so that no file can be made to collide. */
  private static final long MULTIPLIER = System.nanoTime() * 0x9E3779B97F4A7C15L | 1;

  private final byte[] text;

  /** Each slot holds a line's number plus one. */
  private final int[] slots;

  /** Where each numbered line first starts and ends. */
  private final int[] starts;

  private final int[] ends;
  private int size;

  LineNumbers(byte[] text, int mostLines) {
    this.text = text;
    // A text has few distinct lines of under four bytes.
    int capacity = Math.min(mostLines, text.length / 4 + 70_000);
    slots = new int[Integer.highestOneBit(capacity) * 4];
    starts = new int[capacity];
    ends = new int[capacity];
  }

  int size() {
    return size;
  }

  /** Numbers that many lines of this table's text. */
  int[] add(int offset, int count) {
    return numbers(text, offset, count, true);
  }

  /** Looks up that many lines of another text. */
  int[] find(byte[] other, int offset, int count) {
    return numbers(other, offset, count, false);
  }

  /** A line includes its newline, since git counts a last line without one as another line. */
  private int[] numbers(byte[] source, int offset, int count, boolean adding) {
    int[] numbers = new int[count];
    for (int i = 0, start = offset, newest = UNKNOWN; i < count; i++) {
      if (!adding && isAt(newest + 1, source, start)) {
        numbers[i] = ++newest;
        start += ends[newest] - starts[newest];
        continue;
      }
      int end = endOfLine(source, start);
      int slot = slotOf(hash(source, start, end), source, start, end);
      if (slots[slot] == 0 && adding) {
        starts[size] = start;
        ends[size] = end;
        slots[slot] = ++size;
      }
      numbers[i] = slots[slot] - 1;
      newest = Math.max(newest, numbers[i]);
      start = end;
    }
    return numbers;
  }

  private static int endOfLine(byte[] source, int start) {
    int last = start;
    while (last < source.length - 1 && source[last] != '\n') {
      last++;
    }
    return last + 1;
  }

  /** Four bytes to a multiplication, since each must wait for the one before. */
  private static int hash(byte[] line, int start, int end) {
    long hash = 0;
    int at = start;
    for (; at + 3 < end; at += 4) {
      hash =
          stir(hash, line[at] + (line[at + 1] << 8) + (line[at + 2] << 16) + (line[at + 3] << 24));
    }
    for (; at < end; at++) {
      hash = stir(hash, line[at]);
    }
    return (int) (hash >>> 32);
  }

  private static long stir(long hash, int bytes) {
    return Long.rotateLeft(hash + bytes + 1, 23) * MULTIPLIER;
  }

  /** An edited text has most lines in their old order, which spares hashing them. */
  private boolean isAt(int number, byte[] source, int start) {
    if (number == size || text[ends[number] - 1] != '\n') {
      return false;
    }
    int end = Math.min(source.length, start + ends[number] - starts[number]);
    return Arrays.equals(text, starts[number], ends[number], source, start, end);
  }

  private int slotOf(int hash, byte[] source, int start, int end) {
    for (int slot = hash & (slots.length - 1); ; slot = (slot + 1) & (slots.length - 1)) {
      int number = slots[slot] - 1;
      if (number == UNKNOWN
          || Arrays.equals(text, starts[number], ends[number], source, start, end)) {
        return slot;
      }
    }
  }
}
