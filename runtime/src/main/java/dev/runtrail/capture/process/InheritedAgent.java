package dev.runtrail.capture.process;

import dev.runtrail.capture.OptionText;
import dev.runtrail.capture.Parent;
import java.io.File;
import java.io.IOException;
import java.util.Map;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** The agent's place in the variable that every JVM reads and passes on to its children. */
public final class InheritedAgent {
  public static final String VARIABLE = "JAVA_TOOL_OPTIONS";

  private static final String FLAG = "-javaagent:";
  private static final String SPACES = " \t\n\013\f\r";

  private final String before;
  private final String jar;
  private final String options;
  private final String after;

  private InheritedAgent(String before, String word, String after) {
    int equals = word.indexOf('=');
    this.before = before;
    this.jar = word.substring(FLAG.length(), equals < 0 ? word.length() : equals);
    this.options = equals < 0 ? "" : word.substring(equals + 1);
    this.after = after;
  }

  /** The first mention, since that is the one that records. */
  public static @Nullable InheritedAgent in(Map<?, ?> environment, File agentJar) {
    String text = environment.get(VARIABLE) instanceof String value ? value : "";
    for (int start = 0, end; start < text.length(); start = end + 1) {
      StringBuilder word = new StringBuilder();
      end = readWord(text, start, word);
      if (word.indexOf(FLAG) == 0) {
        var agent = new InheritedAgent(text.substring(0, start), "" + word, text.substring(end));
        File named = new File(agent.jar);
        if (isSame(named, agentJar) || isACopy(named)) {
          return agent;
        }
      }
    }
    return null;
  }

  /** The JVM splits at white space, and knows both kinds of quotes but no escapes. */
  public static String word(String jar, String options) {
    String word = FLAG + jar + "=" + options;
    for (char special : (SPACES + "'\"").toCharArray()) {
      if (word.indexOf(special) >= 0) {
        return '"' + word.replace("\"", "\"'\"'\"") + '"';
      }
    }
    return word;
  }

  /** The variable's value with this parent; null if Java has lost some of its bytes. */
  @Nullable String below(Parent parent) {
    String value = before + word(jar, OptionText.withParent(options, parent)) + after;
    return value.indexOf('\uFFFD') < 0 ? value : null;
  }

  private static int readWord(String text, int start, StringBuilder word) {
    char quote = 0;
    int i = start;
    for (; i < text.length() && (quote != 0 || SPACES.indexOf(text.charAt(i)) < 0); i++) {
      char c = text.charAt(i);
      if (quote == 0 ? c == '"' || c == '\'' : c == quote) {
        quote = quote == 0 ? c : 0;
      } else {
        word.append(c);
      }
    }
    return i;
  }

  /** With the jar on its class path, as a test has, a host runs that one and not the named one. */
  private static boolean isACopy(File jar) {
    if (!jar.isFile()) {
      return false;
    }
    try (ZipFile zip = new ZipFile(jar)) {
      return zip.getEntry("dev/runtrail/agent/Premain.class") != null;
    } catch (IOException e) {
      return false;
    }
  }

  private static boolean isSame(File one, File other) {
    try {
      return one.getCanonicalFile().equals(other.getCanonicalFile());
    } catch (IOException e) {
      return false;
    }
  }
}
