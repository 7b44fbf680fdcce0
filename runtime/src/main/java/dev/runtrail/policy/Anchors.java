package dev.runtrail.policy;

import dev.runtrail.log.FileRef;
import dev.runtrail.log.GlobChoice;
import dev.runtrail.log.RunStart;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The folders that a path glob can be relative to. */
public record Anchors(String workspace, String home) {
  /** Those of a recorded run. A log that names no home gets the fallback. */
  public static Anchors of(@Nullable RunStart start, String fallbackHome) {
    if (start == null) {
      return new Anchors("/", fallbackHome);
    }
    return new Anchors(
        Objects.requireNonNullElse(start.workspace(), start.cwd()),
        Objects.requireNonNullElse(start.home(), fallbackHome));
  }

  /**
   * The glob on absolute paths, and on real ones too if it starts behind a symbolic link. A link in
   * the workspace may be the host's own work, so it never widens what is allowed.
   */
  List<GlobChoice> anchor(GlobChoice glob, boolean restricts) {
    if (glob.toString().startsWith("**")) {
      return List.of(glob);
    }
    List<String> literals = glob.literals();
    String literal = literals.get(0);
    boolean isWhole = literals.size() == 1;
    String start = isWhole ? literal : literal.substring(0, literal.lastIndexOf('/') + 1);
    boolean isAtHome = start.equals("~") || start.startsWith("~/");
    boolean isRelative = !isAtHome && !start.startsWith("/");
    String absolute =
        FileRef.normalized(
            isAtHome ? home + start.substring(1) : isRelative ? workspace + "/" + start : start);
    Set<String> places = new LinkedHashSet<>(List.of(absolute));
    if (restricts || !(absolute + "/").startsWith(workspace + "/")) {
      places.add(real(absolute));
    }
    List<GlobChoice> anchored = new ArrayList<>();
    for (String place : places) {
      anchored.add(
          glob.withStart(start.length(), isWhole || place.equals("/") ? place : place + "/"));
    }
    return anchored;
  }

  private static String real(String path) {
    try {
      return new File(path).getCanonicalPath();
    } catch (IOException e) {
      return path;
    }
  }
}
