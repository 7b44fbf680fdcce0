package dev.runtrail.capture.http;

import dev.runtrail.log.HashKey;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Names of models and tools are the only text that a log takes from a body, so they must look it.
 */
public final class ModelNames {
  private static final int LONGEST = 200;
  private static final int SHORTEST_TOKEN = 20;
  private static final int FEWEST_DIGITS_IN_TOKEN = 3;
  private static final List<String> KEY_PREFIXES =
      List.of(
          "sk-",
          "sk_",
          "gsk_",
          "xai-",
          "hf_",
          "pplx-",
          "nvapi-",
          "AIza",
          "AKIA",
          "ASIA",
          "eyJ",
          "ghp_",
          "gho_",
          "ghs_",
          "github_pat_",
          "glpat-",
          "xoxb-",
          "xoxp-");

  /** Where the id of a real model has a long run of hex: a digest, a revision, a tuning job. */
  private static final Pattern DIGEST =
      Pattern.compile("(sha256[:-]|\\bft-|/snapshots/|@)[0-9a-f]{32,64}\\b|:[0-9a-f]{64}\\b");

  /** Base64 or hex with no word in it, a UUID, or an e-mail address anywhere. */
  private static final Pattern NO_MODEL =
      Pattern.compile("^([\\p{Alnum}/+]{32,}|[\\p{XDigit}-]{20,})$|\\w@[\\w-]+\\.\\p{Alpha}");

  /** A host asks the same model again and again. */
  private static volatile String lastPlain = "";

  private ModelNames() {}

  /** A prompt or an API key ends up here when a caller swaps two arguments. */
  static String loggable(String model, HashKey key) {
    if (model.equals(lastPlain)) {
      return model;
    }
    boolean isPlain =
        isName(model)
            && !NO_MODEL.matcher(model).find()
            && !holdsToken(DIGEST.matcher(model).replaceAll("/"));
    lastPlain = isPlain ? model : lastPlain;
    return isPlain ? model : key.minimize(model);
  }

  /** A model chooses these, and may put in one whatever it was shown. */
  static List<String> loggableTools(List<String> tools, HashKey key) {
    List<String> loggable = new ArrayList<>();
    for (String tool : tools) {
      loggable.add(loggableTool(tool, key));
    }
    return loggable;
  }

  /** Also for the name of a tool's argument, and for a request's method. */
  public static String loggableTool(String name, HashKey key) {
    boolean isPlain = isName(name) && !name.contains("@") && !holdsToken(name);
    return isPlain ? name : key.minimize(name);
  }

  private static boolean isName(String text) {
    boolean isSnakeCase = true;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c > 'z' || !(Character.isLetterOrDigit(c) || "._-:/@+".indexOf(c) >= 0)) {
        return false;
      }
      isSnakeCase &= c == '_' || Character.isLowerCase(c);
    }
    for (String prefix : KEY_PREFIXES) {
      // Hugging Face's tools start as its keys do: hf_doc_search.
      if (text.startsWith(prefix) && !isSnakeCase) {
        return false;
      }
    }
    return text.length() <= LONGEST && !text.contains("://");
  }

  /** A long run of letters and digits. */
  private static boolean holdsToken(String name) {
    int length = 0;
    int digits = 0;
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      length = Character.isLetterOrDigit(c) ? length + 1 : 0;
      digits = length == 0 ? 0 : digits + (Character.isDigit(c) ? 1 : 0);
      if (length >= SHORTEST_TOKEN && digits >= FEWEST_DIGITS_IN_TOKEN) {
        return true;
      }
    }
    return false;
  }
}
