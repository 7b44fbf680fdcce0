package dev.runtrail.agent.hook;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * One row of a hook table: a method, and what to do when it is entered.
 *
 * @param signatures each the method's name and the start of its descriptor, in some version
 * @param required whether it is a gap if no version matches
 */
public record Hook(String type, List<String> signatures, Handler handler, boolean required) {

  /** Runs on the host's thread. Hooks do not fire inside it, so it should call no host code. */
  public interface Handler {
    /** An {@code IOException} refuses the call; anything else thrown is a gap. */
    void enter(Call call) throws IOException;
  }

  public static Hook on(String type, String signature, Handler handler) {
    return new Hook(type, List.of(signature), handler, true);
  }

  /** Adds the method's signature in another version. */
  public Hook or(String signature) {
    List<String> more = new ArrayList<>(signatures);
    more.add(signature);
    return new Hook(type, more, handler, required);
  }

  /** For a route that only some versions have. */
  public Hook optional() {
    return new Hook(type, signatures, handler, false);
  }

  boolean matches(String name, String descriptor) {
    for (String signature : signatures) {
      if (signature.startsWith(name) && (name + descriptor).startsWith(signature)) {
        return true;
      }
    }
    return false;
  }

  String name() {
    String signature = signatures.get(0);
    return type + "." + signature.substring(0, signature.indexOf('('));
  }
}
