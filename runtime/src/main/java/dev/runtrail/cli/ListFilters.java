package dev.runtrail.cli;

import dev.runtrail.capture.Home;
import dev.runtrail.log.Act;
import dev.runtrail.log.HashKey;
import dev.runtrail.query.Condition;
import dev.runtrail.query.Content;
import dev.runtrail.query.Question;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose among runs. All must hold. */
final class ListFilters {
  @Option(
      names = "--since",
      paramLabel = "TIME",
      description =
          "Runs that were going at or after TIME: 2027-01-31, 2027-01-31T09:30Z, today, 7d.")
  private @Nullable String since;

  @Option(names = "--until", paramLabel = "TIME", description = "Runs that had begun by TIME.")
  private @Nullable String until;

  @Option(
      names = "--path",
      paramLabel = "GLOB",
      description =
          "Runs that read, wrote, deleted or sent such a file. A bare name matches in any folder.")
  private List<String> paths = new ArrayList<>();

  @Option(names = "--read", paramLabel = "GLOB", description = "Runs that read such a file.")
  private List<String> read = new ArrayList<>();

  @Option(names = "--written", paramLabel = "GLOB", description = "Runs that wrote one.")
  private List<String> written = new ArrayList<>();

  @Option(names = "--deleted", paramLabel = "GLOB", description = "Runs that deleted one.")
  private List<String> deleted = new ArrayList<>();

  @Option(names = "--sent", paramLabel = "GLOB", description = "Runs that sent one in a request.")
  private List<String> sent = new ArrayList<>();

  @Option(
      names = "--content",
      paramLabel = "FILE",
      description =
          "Only files with this file's content, under any name. Also finds secrets, whose hashes are keyed.")
  private @Nullable String content;

  @Option(
      names = "--hash",
      paramLabel = "HASH",
      description = "Only files with this SHA-256 or hmac:HEX, of which 8 digits will do.")
  private @Nullable String hash;

  @Option(
      names = "--hash-key",
      paramLabel = "FILE",
      description = "The key for --content (default: hash.key in the folder of logs).")
  private @Nullable String hashKey;

  @Option(
      names = "--program",
      paramLabel = "GLOB",
      description = "Runs that started such a program, or have it as their main class or jar.")
  private List<String> programs = new ArrayList<>();

  @Option(
      names = "--origin",
      paramLabel = "GLOB",
      description = "Runs that connected to such a host, host:port or URL's origin.")
  private List<String> origins = new ArrayList<>();

  @Option(names = "--model", paramLabel = "GLOB", description = "Runs that called such a model.")
  private List<String> models = new ArrayList<>();

  @Option(names = "--tool", paramLabel = "GLOB", description = "Runs that called such a tool.")
  private List<String> tools = new ArrayList<>();

  ListQuery query(Path logFolder) throws IOException {
    ZonedDateTime now = ZonedDateTime.now(ZoneId.systemDefault());
    Instant from = since == null ? null : Moment.of("--since", since, now).first();
    Instant to = until == null ? null : Moment.of("--until", until, now).last();
    if (from != null && to != null && from.isAfter(to)) {
      throw new Failure("--since " + since + " is after --until " + until);
    }
    List<Condition> all = new ArrayList<>();
    add(all, "--path", paths, onPath(Condition.ANY_USE));
    add(all, "--read", read, onPath(Set.of(Act.Kind.READ)));
    add(all, "--written", written, onPath(Set.of(Act.Kind.WRITE)));
    add(all, "--deleted", deleted, onPath(Set.of(Act.Kind.DELETE)));
    add(all, "--sent", sent, onPath(Set.of(Act.Kind.SEND)));
    add(all, "--program", programs, glob -> Condition.named(Act.Kind.EXEC, glob));
    add(all, "--origin", origins, Condition::origin);
    add(all, "--model", models, glob -> Condition.named(Act.Kind.MODEL, glob));
    add(all, "--tool", tools, glob -> Condition.named(Act.Kind.TOOL, glob));
    return new ListQuery(from, to, new Question(all, content(logFolder), Home.path()));
  }

  private static Function<String, Condition> onPath(Set<Act.Kind> kinds) {
    return glob -> Condition.onPath(kinds, glob, Path.of("").toAbsolutePath());
  }

  private static void add(
      List<Condition> all, String option, List<String> globs, Function<String, Condition> parser) {
    for (String glob : globs) {
      if (glob.isBlank()) {
        throw new Failure(option + " needs a value");
      }
      try {
        all.add(parser.apply(glob));
      } catch (IllegalArgumentException e) {
        throw new Failure(option + ": " + e.getMessage());
      }
    }
  }

  private @Nullable Content content(Path logFolder) throws IOException {
    if (content != null && hash != null) {
      throw new Failure("give --content or --hash, not both");
    } else if (content != null) {
      Path file = PathOption.of("--content", content);
      if (Files.isDirectory(file)) {
        throw new Failure("--content needs a file, and " + file + " is a folder");
      }
      return Content.ofFile(file, key(logFolder));
    } else if (hashKey != null) {
      throw new Failure("--hash-key needs --content");
    }
    Content typed = hash == null ? null : Content.ofHash(hash);
    if (hash != null && typed == null) {
      throw new Failure(
          "--hash needs 8 to 64 hex digits, not '" + hash + "'; --content takes a file");
    }
    return typed;
  }

  /** To load a key that is not there would make one. */
  private HashKey key(Path logFolder) throws IOException {
    if (hashKey != null) {
      return HashKey.load(PathOption.of("--hash-key", hashKey).toRealPath());
    }
    Path usual = logFolder.resolve(HashKey.FILE_NAME);
    return Files.isReadable(usual) ? HashKey.load(usual) : HashKey.NONE;
  }
}
