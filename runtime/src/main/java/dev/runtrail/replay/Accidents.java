package dev.runtrail.replay;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.runtrail.log.FileDelete;
import dev.runtrail.log.FileRef;
import dev.runtrail.log.FileWrite;
import dev.runtrail.replay.Take.Moment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What two faithful takes differ in: the scratch folder, and the names of temporary files. */
final class Accidents {
  /** Stands for a temporary name's random part, and reads as a redacted value does. */
  static final String RANDOM = "[random]";

  /**
   * In the name of a file that stays, fewer digits are more likely a date or an invoice's number.
   */
  private static final int SHORTEST_THAT_STAYS = 15;

  private static final long LARGEST_SEARCHED = 64 << 20;

  private final List<String> scratchSpellings = new ArrayList<>();

  /** Is in each spelling. A literal pattern skips through a long history, as indexOf cannot. */
  private final @Nullable Pattern scratchName;

  private final Set<String> randomParts = new HashSet<>();

  /** The scratch folder is the one in which the program runs, if any. */
  Accidents(@Nullable Scratch scratch) {
    scratchName =
        scratch == null
            ? null
            : Pattern.compile("" + scratch.folder.getFileName(), Pattern.LITERAL);
    for (Path top : scratch == null ? List.<Path>of() : List.of(scratch.lobby, scratch.root)) {
      String prefix = asBytes(top.toString());
      scratchSpellings.addAll(List.of(prefix, prefix.replace("/", "\\/")));
    }
  }

  Accidents(Take take, @Nullable Scratch scratch) {
    this(scratch);
    Set<String> created = new HashSet<>();
    for (Moment moment : take.moments) {
      if (moment.event() instanceof FileWrite write && write.created()) {
        created.add(write.file().path());
        if (!FileRef.WORKSPACE.equals(write.file().scope())) {
          noteTemporary(write.file(), take, SHORTEST_THAT_STAYS);
        }
      } else if (moment.event() instanceof FileDelete delete
          && created.contains(delete.file().path())) {
        noteTemporary(delete.file(), take, 0);
      }
    }
  }

  String outOf(String text) {
    return new String(outOf(text.getBytes(UTF_8)), UTF_8);
  }

  byte[] outOf(byte[] bytes) {
    String text = new String(bytes, ISO_8859_1);
    if (scratchName != null && scratchName.matcher(text).find()) {
      for (String spelling : scratchSpellings) {
        text = text.replace(spelling, "");
      }
    }
    if (!randomParts.isEmpty()) {
      text = RandomParts.replace(text, randomParts, RANDOM);
    }
    return text.getBytes(ISO_8859_1);
  }

  /** Null if the payload stays as it is. */
  byte @Nullable [] outOf(Path payload) throws IOException {
    if ((scratchSpellings.isEmpty() && randomParts.isEmpty())
        || Files.size(payload) > LARGEST_SEARCHED) {
      return null;
    }
    byte[] stored = Files.readAllBytes(payload);
    byte[] plain = outOf(stored);
    return Arrays.equals(stored, plain) ? null : plain;
  }

  /** The workspace's own name is the same in each take, however random it looks. */
  private void noteTemporary(FileRef file, Take take, int shortest) {
    RandomParts.in(file.path()).stream()
        .map(RandomParts.Found::text)
        .filter(part -> part.length() >= shortest && !take.workspace().contains(part))
        .forEach(randomParts::add);
  }

  private static String asBytes(String text) {
    return new String(text.getBytes(UTF_8), ISO_8859_1);
  }
}
