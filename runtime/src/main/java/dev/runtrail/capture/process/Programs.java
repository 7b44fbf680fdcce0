package dev.runtrail.capture.process;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The programs that a command runs through shells and wrappers. Only a word in command position
 * that names an executable is listed, so no argument leaks.
 */
final class Programs {
  private static final Set<String> SHELLS = Set.of("sh", "bash", "dash", "zsh", "ksh", "ash");
  private static final int DEEPEST = 16;

  private final Predicate<String> isExecutable;
  private final Set<String> tried = new HashSet<>();
  private final List<String> names = new ArrayList<>();
  private String sandbox = "none";

  Programs(List<String> words, Predicate<String> isExecutable) {
    this.isExecutable = isExecutable;
    lookInside(words, 0, false);
  }

  /** In order of appearance, each once, without the command itself. */
  List<String> names() {
    return names;
  }

  /** Counts only if it encloses the whole command, which one inside a script does not. */
  String sandbox() {
    return sandbox;
  }

  private void command(List<String> words, int depth, boolean inScript) {
    if (words.isEmpty() || depth > DEEPEST) {
      return;
    }
    String word = words.get(0);
    if (tried.add(word) && word.indexOf(ShellWord.UNKNOWN) < 0 && isExecutable.test(word)) {
      names.add(word);
    }
    lookInside(words, depth, inScript);
  }

  private void lookInside(List<String> words, int depth, boolean inScript) {
    String name = words.get(0).substring(words.get(0).lastIndexOf('/') + 1);
    List<String> arguments = words.subList(1, words.size());
    if (!inScript && name.equals("bwrap")) {
      sandbox = "bwrap";
    } else if (!inScript && name.equals("sandbox-exec")) {
      sandbox = "seatbelt";
    }
    if (SHELLS.contains(name)) {
      script(scriptOfShell(arguments), depth);
    } else if (inScript && name.equals("eval")) {
      script(String.join(" ", arguments), depth);
    } else {
      command(Wrappers.unwrap(name, arguments), depth + 1, inScript);
    }
  }

  private void script(String text, int depth) {
    for (List<String> words : ShellScript.commands(text)) {
      command(words, depth + 1, true);
    }
  }

  /** The first operand, if an option before it holds {@code c}; otherwise no script. */
  private static String scriptOfShell(List<String> arguments) {
    boolean inline = false;
    for (int i = 0; i < arguments.size(); i++) {
      String word = arguments.get(i);
      if (word.equals("--rcfile") || word.equals("--init-file")) {
        i++;
      } else if (!word.startsWith("-") && !word.startsWith("+")) {
        return inline ? word : "";
      } else if (!word.startsWith("--")) {
        inline |= word.contains("c");
        i += word.contains("o") || word.contains("O") ? 1 : 0;
      }
    }
    return "";
  }
}
