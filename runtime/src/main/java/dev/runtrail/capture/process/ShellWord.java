package dev.runtrail.capture.process;

/** Reads one word of a script: removes its quotes, and finds the scripts nested in it. */
final class ShellWord {
  /** Stands for an expansion, whose value only the shell knows. No argument can hold it. */
  static final char UNKNOWN = '\0';

  private static final String ENDS_WORD = " \t\n|&;<>()";

  private final ShellScript script;
  private final Cursor in;
  private final StringBuilder text = new StringBuilder();

  private ShellWord(ShellScript script, Cursor in) {
    this.script = script;
    this.in = in;
  }

  static String read(ShellScript script, Cursor in) {
    ShellWord word = new ShellWord(script, in);
    while (in.hasNext() && ENDS_WORD.indexOf(in.peek()) < 0) {
      word.part();
    }
    return word.text.toString();
  }

  /** Finds the scripts in text that is expanded but not run, such as a here-document. */
  static void scanExpansions(ShellScript script, Cursor in) {
    new ShellWord(script, in).expandingUntil(UNKNOWN);
  }

  static boolean isAssignment(String word) {
    int i = 0;
    while (i < word.length()
        && (Character.isLetterOrDigit(word.charAt(i)) || word.charAt(i) == '_')) {
      i++;
    }
    return i > 0 && (word.startsWith("=", i) || word.startsWith("+=", i));
  }

  private void part() {
    if (in.take("'")) {
      text.append(in.through('\'', false));
    } else if (in.take("$'")) {
      text.append(in.through('\'', true));
    } else if (in.take("\"")) {
      expandingUntil('"');
    } else if (in.take("\\")) {
      escaped();
    } else if (!expansion()) {
      text.append(in.next());
    }
  }

  private void expandingUntil(char end) {
    while (in.hasNext()) {
      if (in.take("\\")) {
        if ("$`\"\\\n".indexOf(in.peek()) < 0) {
          text.append('\\');
        }
        escaped();
      } else if (!expansion()) {
        char c = in.next();
        if (c == end) {
          return;
        }
        text.append(c);
      }
    }
  }

  private void escaped() {
    if (in.hasNext() && !in.take("\n")) {
      text.append(in.next());
    }
  }

  private boolean expansion() {
    if (in.take("$((")) {
      script.expanded(in.balanced('(', ')', 2));
    } else if (in.take("$(")) {
      script.nested(in);
    } else if (in.take("${")) {
      script.expanded(in.balanced('{', '}', 1));
    } else if (in.take("`")) {
      script.nested(new Cursor(in.through('`', true)));
    } else if (!in.take("$")) {
      return false;
    }
    text.append(UNKNOWN);
    return true;
  }
}
