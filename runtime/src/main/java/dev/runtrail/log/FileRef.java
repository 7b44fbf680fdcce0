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
