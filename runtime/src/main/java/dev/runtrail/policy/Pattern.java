package dev.runtrail.policy;

import dev.runtrail.capture.guard.Rule;
import dev.runtrail.log.Act;
import dev.runtrail.log.Glob;
import dev.runtrail.log.GlobChoice;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One way in which a rule can match. A rule that restricts ignores letter case. */
final class Pattern {
  final Rule rule;
  private final Act.Kind kind;
  private final GlobChoice glob;
  private final GlobChoice lowerCase;
  private final boolean isPath;

  /** {@code 10.*} must not match the name {@code 10.example.com}. */
  private final boolean isOnAddresses;

  Pattern(Rule rule, Act.Kind kind, GlobChoice glob, boolean isPath) {
    this.rule = rule;
    this.kind = kind;
    this.glob = glob;
    this.lowerCase = glob.lowerCase();
    this.isPath = isPath;
    this.isOnAddresses = kind == Act.Kind.CONNECT && Spellings.isNumeric(glob.toString());
  }

  boolean matches(Act act) {
    return matchesAny(act.names()) || (rule.restricts() && matchesAny(act.aliases()));
  }

  /** Pieces that every matching name holds, in lower case. */
  List<String> literals() {
    return lowerCase.literals();
  }

  boolean isOnRemoteAddresses() {
    String start = glob.literals().get(0);
    return (isOnAddresses || start.startsWith("["))
        && !start.startsWith("127.")
        && !start.startsWith("[0:0:0:0:0:0:0:1]");
  }

  boolean mayMatchUnder(String folder) {
    String start = folder.endsWith("/") ? folder : folder + "/";
    return glob.mayMatchAfter(start) || lowerCase.mayMatchAfter(Glob.lowerCase(start));
  }

  boolean matchesAllUnder(String folder) {
    String text = glob.toString();
    return (text.equals("**") || text.endsWith("/**")) && glob.matches(folder + "/");
  }

  /** The deepest file or folder that holds every match. */
  @Nullable String root() {
    List<String> literals = glob.literals();
    String start = literals.get(0);
    if (!isPath || literals.size() == 1) {
      return isPath ? start : null;
    }
    return start.lastIndexOf('/') <= 0 ? "/" : start.substring(0, start.lastIndexOf('/'));
  }

  private boolean matchesAny(List<String> names) {
    for (String name : names) {
      String text = isPath ? name : Spellings.asName(kind, name);
      if ((!isOnAddresses || Spellings.isNumeric(text))
          && (glob.matches(text)
              || (rule.restricts() && lowerCase.matches(Glob.lowerCase(text))))) {
        return true;
      }
    }
    return false;
  }
}
