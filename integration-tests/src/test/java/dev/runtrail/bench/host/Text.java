package dev.runtrail.bench.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.SplittableRandom;

/** Made-up source code. Two seeds share words and the shapes of lines, but no passage. */
public final class Text {
  public static final int KB = 1 << 10;
  public static final int MB = 1 << 20;

  /** {@code v} is a variable, {@code t} a type, {@code n} a number and {@code p} prose. */
  private static final List<String> STATEMENTS =
      List.of(
          "$t $v = new $t($v, $n);",
          "$v.$v($v);",
          "this.$v = $v;",
          "List<$t> $v = $v.stream().filter($t::$v).toList();",
          "long $v = $v[$n] * $n + ($v >>> $n);",
          "return $v == null ? $t.$v() : $v;",
          "throw new $tException(\"$p: \" + $v);",
          "log.debug(\"$p \\\"{}\\\"\\n\", $v);",
          "// $p $p.",
          "/** $p {@link $t#$v}, $p. */",
          "@Override",
          "");

  private static final List<String> BLOCKS =
      List.of(
          "if ($v != null && !$v.$v()) {",
          "for (int i = 0; i < $v.length; i++) {",
          "try ($t $v = $v.open()) {",
          "private static $t $v($t $v, int $v) {");

  private static final String[] WORDS =
      """
      the of to is a and in for if that this be not by or with it an as from are will when has \
      value name type index size key list file path count result buffer state length offset node \
      entry order item user request response stream reader writer cache config context event \
      handler message source target builder factory parent child range limit total price account \
      session token query table column record field method module package version status error \
      get set add remove find parse format read write open close create update check apply load \
      merge resolve encode decode first last next previous current default empty valid pending \
      maximum minimum local remote shared invoice customer schedule channel segment batch window\
      """
          .split(" ", -1);

  private final SplittableRandom random;
  private final StringBuilder text = new StringBuilder();
  private int depth = 1;

  private Text(Object seed) {
    random = new SplittableRandom(seed.toString().hashCode());
  }

  public static String of(Object seed, int bytes) {
    Text source = new Text(seed);
    while (source.text.length() < bytes) {
      source.addLine();
    }
    return source.text.substring(0, bytes - 1) + "\n";
  }

  public static byte[] bytes(Object seed, int bytes) {
    return of(seed, bytes).getBytes(UTF_8);
  }

  /** Changes one line in every {@code stride}. */
  static byte[] edited(String text, int stride) {
    String[] lines = text.split("\n", -1);
    for (int line = stride / 2; line < lines.length - 1; line += stride) {
      lines[line] += " // checked";
    }
    return String.join("\n", lines).getBytes(UTF_8);
  }

  private void addLine() {
    int dice = random.nextInt(12);
    if (dice < depth - 1) {
      add(--depth, "}");
    } else if (dice >= 10) {
      add(depth++, BLOCKS.get(random.nextInt(BLOCKS.size())));
    } else {
      add(depth, STATEMENTS.get(random.nextInt(STATEMENTS.size())));
    }
  }

  private void add(int indent, String shape) {
    text.append("    ".repeat(shape.isEmpty() ? 0 : indent));
    for (int i = 0; i < shape.length(); i++) {
      if (shape.charAt(i) != '$') {
        text.append(shape.charAt(i));
        continue;
      }
      switch (shape.charAt(++i)) {
        case 'v' -> text.append(word()).append(capitalised(random.nextInt(3)));
        case 't' -> text.append(capitalised(random.nextInt(1, 4)));
        case 'n' -> text.append(random.nextInt(1 << random.nextInt(12)));
        default -> text.append(String.join(" ", word(), word(), word(), word()));
      }
    }
    text.append('\n');
  }

  private StringBuilder capitalised(int words) {
    StringBuilder name = new StringBuilder();
    for (int i = 0; i < words; i++) {
      String word = word();
      name.append(Character.toUpperCase(word.charAt(0))).append(word, 1, word.length());
    }
    return name;
  }

  private String word() {
    return WORDS[random.nextInt(WORDS.length)];
  }
}
