package dev.runtrail.provider;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The tool calls that one response asks for, in order, each once however often it is mentioned. */
public final class ToolCalls {
  static final int MOST = 256;

  private record Call(
      @Nullable Long index, @Nullable String id, String name, boolean opensArguments) {
    /** Without an id, only its name and its arguments can show that a mention is a new call. */
    boolean goesOnIn(Call next) {
      if (next.id != null) {
        return id == null || id.equals(next.id);
      }
      boolean isSameName = name.equals(next.name);
      boolean startsAgain = opensArguments && next.opensArguments;
      return id == null ? isSameName && !startsAgain : isSameName || !startsAgain;
    }
  }

  private final List<Call> calls = new ArrayList<>();
  private final int most;
  private boolean overflowed;

  public ToolCalls(int most) {
    this.most = most;
  }

  /** A call that is mentioned only once. */
  void add(@Nullable String name) {
    add(null, name);
  }

  /** A whole call, which may be repeated under the same id. */
  void add(@Nullable String id, @Nullable String name) {
    add(null, id, name, false);
  }

  /**
   * A mention of a call. Compatible servers give every call the index 0, or all the same id, so a
   * difference in either makes a new one. With neither, every mention does.
   *
   * @return the call's place among them all, or -1 if it has none
   */
  public int add(
      @Nullable Long index, @Nullable String id, @Nullable String name, boolean opensArguments) {
    if (name == null) {
      return -1;
    }
    Call mention = new Call(index, id, name, opensArguments);
    int known = index == null && id == null ? -1 : find(mention);
    if (known >= 0) {
      Call call = calls.get(known);
      boolean isOpen = call.opensArguments || opensArguments;
      calls.set(known, new Call(index, call.id, extended(call.name, name), isOpen));
      return known;
    } else if (calls.size() < most) {
      calls.add(mention);
      return calls.size() - 1;
    }
    overflowed = true;
    return -1;
  }

  public String name(int place) {
    return calls.get(place).name;
  }

  List<String> names() {
    List<String> names = new ArrayList<>();
    for (Call call : calls) {
      names.add(call.name);
    }
    return names;
  }

  boolean overflowed() {
    return overflowed;
  }

  private int find(Call mention) {
    for (int i = calls.size() - 1; i >= 0; i--) {
      Call call = calls.get(i);
      if (Objects.equals(mention.index, call.index)) {
        if (call.goesOnIn(mention)) {
          return i;
        } else if (mention.id == null) {
          break;
        }
      }
    }
    return -1;
  }

  /** Some servers send a name in pieces, and others repeat it with each piece of the arguments. */
  private static String extended(String name, String piece) {
    if (piece.startsWith(name)) {
      return piece;
    }
    return name.length() < Scalar.LONGEST ? name + piece : name;
  }
}
