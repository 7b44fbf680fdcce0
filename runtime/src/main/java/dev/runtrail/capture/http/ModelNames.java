package dev.runtrail.capture.http;

import dev.runtrail.log.HashKey;
import java.util.List;

/** The model's name is the only text that a log takes from a body, so it must look like a name. */
final class ModelNames {
  private static final int LONGEST = 200;
  private static final List<String> KEY_PREFIXES =
      List.of("sk-", "sk_", "gsk_", "xai-", "hf_", "pplx-", "nvapi-", "AIza", "AKIA", "eyJ");

  private ModelNames() {}

  /** A prompt or an API key ends up here when a caller swaps two arguments. */
  static String loggable(String model, HashKey key) {
    return isName(model) ? model : key.minimize(model);
  }

  private static boolean isName(String model) {
    for (int i = 0; i < model.length(); i++) {
      char c = model.charAt(i);
      if (c > 'z' || !(Character.isLetterOrDigit(c) || "._-:/@+".indexOf(c) >= 0)) {
        return false;
      }
    }
    for (String prefix : KEY_PREFIXES) {
      if (model.startsWith(prefix)) {
        return false;
      }
    }
    return model.length() <= LONGEST && !model.contains("://");
  }
}
