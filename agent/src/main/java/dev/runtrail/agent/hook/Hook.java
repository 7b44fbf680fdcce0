package dev.runtrail.agent.hook;

import dev.runtrail.log.Act;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One row of a hook table: a method, and what to do when it is entered.
 *
 * @param signatures each the method's name and the start of its descriptor, in some version. A
 *     lambda is named without its number, which shifts from release to release: {@code lambda$run$}
 * @param required whether it is a gap if no version matches
 * @param callee see {@link #after}
 * @param gated see {@link #gates}
 */
public record Hook(
    String type,
    List<String> signatures,
    Handler handler,
    boolean required,
    @Nullable String callee,
    List<Act.Kind> gated) {

  /** Runs on the host's thread. Hooks do not fire inside it, so it should call no host code. */
  public interface Handler {
    /** An {@code IOException} refuses the call; anything else thrown is a gap. */
    void enter(Call call) throws IOException;
  }

  public static Hook on(String type, String signature, Handler handler) {
    return new Hook(type, List.of(signature), handler, true, null, List.of());
  }

  /** Adds the method's signature in another version. */
  public Hook or(String signature) {
    List<String> more = new ArrayList<>(signatures);
    more.add(signature);
    return new Hook(type, more, handler, required, callee, gated);
  }

  /** For a route that only some versions have. */
  public Hook optional() {
    return new Hook(type, signatures, handler, false, callee, gated);
  }

  /**
   * Runs the handler not on entry, but whenever the method's call of {@code Type.method} returns an
   * object, which is the handler's only argument. This reaches every implementor of an interface
   * without looking into each class that loads.
   */
  public Hook after(String qualifiedMethod) {
    return new Hook(type, signatures, handler, required, qualifiedMethod, gated);
  }

  /**
   * Says that rules on these acts depend on the hook. Under such a rule, a handler that fails on
   * entry refuses its call, and a hook that is missing makes the others refuse everything.
   */
  public Hook gates(Act.Kind... kinds) {
    return new Hook(type, signatures, handler, required, callee, List.of(kinds));
  }

  boolean matches(String method, String descriptor) {
    String name =
        method.startsWith("lambda$") ? method.substring(0, method.lastIndexOf('$') + 1) : method;
    for (String signature : signatures) {
      if (signature.startsWith(name)
          && signature.regionMatches(
              name.length(), descriptor, 0, signature.length() - name.length())) {
        return true;
      }
    }
    return false;
  }

  String name() {
    String signature = signatures.get(0);
    return type
        + "."
        + signature.substring(0, signature.indexOf('('))
        + (callee == null ? "" : " calling " + callee);
  }
}
