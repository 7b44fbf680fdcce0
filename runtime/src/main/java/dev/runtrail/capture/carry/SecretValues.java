package dev.runtrail.capture.carry;

import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Picks the secrets out of a watched file of any format. Its other values, such as a model's name
 * or a base URL, are in every request and must not count.
 */
final class SecretValues {
  private static final Pattern SETTING =
      Pattern.compile(
          "(?<![\\w.-])([\\w.-]++)[\"']?+(?:\\h*+[=:]\\h*+|(?<=(?i:password))\\h++)"
              + "(?=\"([^\"]{1,512}+)\"|'([^']{1,512}+)'|(\\S{1,512}+))");
  private static final Pattern SECRET_NAME =
      Pattern.compile(
          "secret|token(?!s|iz)|pass|pwd|key(?!space|word|board)|auth(?!or)|credential|salt");
  private static final Pattern NAME_OF_NO_SECRET =
      Pattern.compile(
          "(ur[li]|path|file|dir|name|user|host|domain|endpoint|type|method|mode|header|provider"
              + "|algorithm|region|email|scopes?|issuer|audience|ttl|expiry|timeout)$");
  private static final Pattern PLACEHOLDER =
      Pattern.compile(
          "^[$<]|^\\{\\{|(^|[-_ ])your[-_ ]|change[-_]?(me|it)|[-_]here$|xxxx|placeholder");
  private static final Pattern URL_START =
      Pattern.compile("://(?:[^\\s/:@]{0,256}+:([^\\s/]{1,256})@|(?=[^\\s/@]{1,256}+@)|[\\w.-]++)");
  private static final Pattern PGPASS =
      Pattern.compile("[^:\\s]++:(?:\\d++|\\*):[^:]++:[^:]++:(.+)");
  private static final Pattern WORD = Pattern.compile("[\\w+/.~-]{16,}+");
  private static final Pattern RANDOM =
      Pattern.compile("[A-Za-z0-9]{16,}+|\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  private static final int SHORTEST = 8;
  private static final int SHORTEST_PLAIN_WORD = 12;

  private final Set<String> values = new LinkedHashSet<>();

  private SecretValues() {}

  /** Each character of the text and of the results stands for one byte. */
  static Set<String> in(String text) {
    SecretValues secrets = new SecretValues();
    String whole = text.strip();
    if (whole.chars().noneMatch(c -> c <= ' ') && !whole.matches("[\\w.-]++=[^=].*+")) {
      secrets.addIfStrong(whole);
    }
    boolean isPublic = false;
    boolean opensBlock = false;
    // A JSON file holds a PEM block's line ends as escapes.
    for (String line : text.split("[\r\n]++|\\\\n(?=-----|[A-Za-z0-9+/]{20})", -1)) {
      boolean begins = line.contains("-----BEGIN ");
      if (begins || line.contains("-----END ")) {
        isPublic = begins && !line.contains("PRIVATE");
      }
      // The first line of a block is mostly the header that all keys of its type share.
      if (!isPublic && !opensBlock) {
        secrets.addFrom(line.strip());
      }
      opensBlock = begins;
    }
    return secrets.values;
  }

  private void addFrom(String line) {
    for (Matcher setting = SETTING.matcher(line); setting.find(); ) {
      int group = setting.start(2) >= 0 ? 2 : setting.start(3) >= 0 ? 3 : 4;
      String value = setting.group(group);
      if (namesSecret(setting.group(1)) && !isPlaceholder(value) && !value.contains("-----")) {
        addIfStrong(value);
        // A weak password is only recognisable beside its name.
        if (value.length() >= 4 && !value.matches("(?i)true|false|null|none")) {
          values.add(line.substring(setting.start(), setting.end(group)));
        }
      }
    }
    Matcher pgpass = PGPASS.matcher(line);
    if (pgpass.matches()) {
      addIfStrong(pgpass.group(1));
    }
    Matcher url = URL_START.matcher(line);
    while (url.find()) {
      if (url.group(1) != null) {
        addIfStrong(url.group(1));
      }
    }
    for (Matcher word = WORD.matcher(url.replaceAll(" ")); word.find(); ) {
      if (looksRandom(word.group()) && !isPlaceholder(word.group())) {
        values.add(word.group());
      }
    }
  }

  private void addIfStrong(String value) {
    boolean isPlain = value.matches("[A-Za-z_. -]++|[0-9_. -]++");
    boolean isPlace = value.contains("://") || value.matches("[~.]*+(/[a-z0-9_.-]++)++");
    if (value.length() >= (isPlain ? SHORTEST_PLAIN_WORD : SHORTEST)
        && !isPlace
        && !isPlaceholder(value)) {
      values.add(value);
    }
  }

  private static boolean namesSecret(String name) {
    String lower = name.toLowerCase(Locale.ROOT);
    return SECRET_NAME.matcher(lower).find() && !NAME_OF_NO_SECRET.matcher(lower).find();
  }

  /** A hash such as bcrypt's starts with a dollar sign too, but has more of them. */
  private static boolean isPlaceholder(String value) {
    return value.lastIndexOf('$') <= 0
        && PLACEHOLDER.matcher(value.toLowerCase(Locale.ROOT)).find();
  }

  /** Words and names keep to one kind of character for several at a time; random text does not. */
  private static boolean looksRandom(String word) {
    for (Matcher run = RANDOM.matcher(word); run.find(); ) {
      int changes = 0;
      for (int i = run.start() + 1; i < run.end(); i++) {
        char before = word.charAt(i - 1);
        char c = word.charAt(i);
        boolean opensWord = Character.isUpperCase(before) && Character.isLowerCase(c);
        changes += !opensWord && Character.getType(before) != Character.getType(c) ? 1 : 0;
      }
      if (changes * 4 > run.end() - run.start()) {
        return true;
      }
    }
    return false;
  }
}
