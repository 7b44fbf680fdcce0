package dev.runtrail.log;

import org.jspecify.annotations.Nullable;

/**
 * The file that a record is about. {@code realPath} is there only where a symbolic link leads
 * elsewhere, and {@code scope} is missing from other tools' logs.
 */
public record FileRef(String path, @Nullable String realPath, @Nullable String scope) {
  public static final String WORKSPACE = "workspace";
  public static final String RUNTIME = "runtime";
  public static final String OUTSIDE = "outside";

  /** Without dots and spare slashes. A {@code Path} would refuse what the locale cannot encode. */
  public static String normalized(String absolute) {
    StringBuilder path = new StringBuilder();
    for (String name : absolute.split("/", -1)) {
      if (name.equals("..")) {
        path.setLength(Math.max(0, path.lastIndexOf("/")));
      } else if (!name.isEmpty() && !name.equals(".")) {
        path.append('/').append(name);
      }
    }
    return path.isEmpty() ? "/" : path.toString();
  }

  static FileRef from(Fields fields) {
    return new FileRef(
        fields.textOrEmpty(Field.PATH), fields.text(Field.REAL_PATH), fields.text(Field.SCOPE));
  }

  void putInto(Fields fields) {
    fields.put(Field.PATH, path);
    fields.putIfPresent(Field.REAL_PATH, realPath);
    fields.putIfPresent(Field.SCOPE, scope);
  }
}
