package dev.runtrail.agent.replay;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.runtrail.capture.FileTrouble;
import dev.runtrail.capture.file.DiskPaths;
import java.io.FileReader;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;

/** The folder that {@code runtrail replay} has prepared, and what it says of the recorded run. */
public final class Scratch {
  private static final String PORT = "port.";

  private final Path folder;
  private final Path file;
  private final Properties settings = new Properties();

  /** Each {@link IllegalArgumentException} has a message for the user. */
  Scratch(Path folder) {
    this.folder = folder;
    this.file = folder.resolve("replay.properties");
    try (Reader in = new FileReader(file.toFile(), UTF_8)) {
      settings.load(in);
    } catch (IOException e) {
      throw new IllegalArgumentException("cannot read " + file + ": " + FileTrouble.describe(e), e);
    }
  }

  Path folder() {
    return folder;
  }

  /**
   * The empty folders in which the command starts. A path there means the same path in the copy.
   */
  public Path lobby() {
    return folder.resolve("lobby");
  }

  /** Stands for {@code /}. */
  public Path root() {
    return folder.resolve("root");
  }

  /** A file that does not exist, and cannot be made. */
  public Path nowhere() {
    return folder.resolve("absent/file");
  }

  public Path cwd() {
    return DiskPaths.ofOption(setting("cwd")).normalize();
  }

  public String home() {
    return setting("home");
  }

  /** Files that the recorded run did not find, and that this machine may have. */
  public List<Path> missing() {
    return paths("absent");
  }

  /** Folders in which the recorded run made files, though nothing says who made the folders. */
  public List<Path> presumedFolders() {
    return paths("folders");
  }

  /** How many connections failed before the origin behind this loopback port first answered. */
  int refusals(int port) {
    return Integer.parseInt(settings.getProperty("refusals." + port, "0"));
  }

  Path hosts() {
    return folder.resolve("hosts");
  }

  Path certificate() {
    return folder.resolve("trust.cer");
  }

  Path childrenSocket() {
    return DiskPaths.ofOption(setting("children"));
  }

  /** The loopback port for each {@code host.port}. */
  Map<String, Integer> ports() {
    Map<String, Integer> ports = new HashMap<>();
    for (String key : settings.stringPropertyNames()) {
      if (key.startsWith(PORT)) {
        ports.put(key.substring(PORT.length()), Integer.valueOf(setting(key)));
      }
    }
    return ports;
  }

  private List<Path> paths(String key) {
    return Stream.of(settings.getProperty(key, "").split("\0", -1))
        .filter(path -> !path.isEmpty())
        .map(DiskPaths::of)
        .toList();
  }

  private String setting(String key) {
    String value = settings.getProperty(key);
    if (value == null) {
      throw new IllegalArgumentException(file + " does not set " + key);
    }
    return value;
  }
}
