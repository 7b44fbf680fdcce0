package dev.runtrail.bench.host;

import static dev.runtrail.bench.host.Text.KB;
import static dev.runtrail.bench.host.Text.MB;

import java.nio.file.Path;
import java.util.Locale;

/** What an agent does all day. Each time has a file of its own, unless the title says otherwise. */
public enum Operation {
  READ_SMALL("read 16 KB", "file_read", 4000, 16 * KB),
  READ_AGAIN("read the same 16 KB again", "file_read", 4000, 16 * KB),
  WRITE_NEW("write a new 4 KB file", "file_write", 4000, 0),
  WRITE_EDIT("change a line of a 4 KB source", "file_write", 3000, 4 * KB),
  MOVE("move 4 KB", "file_delete", 2000, 4 * KB),
  DELETE("delete 4 KB", "file_delete", 2000, 4 * KB),
  PROCESS("run `sh -c true`", "shell_exec", 150, 0),
  HTTP_SMALL("send a 1 KB prompt of a file that was read", "provider_request", 2000, KB),

  HTTP_LARGE("send a 1 MB prompt of files that were read", "provider_request", 60, 16 * KB),
  HTTP_HUGE("send a 10 MB prompt of files that were read", "provider_request", 10, 16 * KB),
  CHAT_SMALL("read 8 KB and resend all so far, 30 times", "provider_request", 30, 8 * KB),
  CHAT_LARGE("read 8 KB and resend all so far, 300 times", "provider_request", 300, 8 * KB),
  READ_LARGE("read 4 MB", "file_read", 20, 4 * MB),
  READ_HUGE("read the same 60 MB again, which has been at rest", "file_read", 20, 60 * MB),
  FILES_SMALL("read 1 KB, in each of 10,000 files", "file_read", 10_000, KB),
  FILES_LARGE("read 1 KB, in each of 100,000 files", "file_read", 100_000, KB),
  WRITE_LARGE("change every 20th line of a 400 KB source", "file_write", 60, 400 * KB),
  // Past 4 MiB no lines are counted, so it must stay below that once it has grown.
  WRITE_HUGE("change every 20th line of a 4 MB source", "file_write", 10, 4000 * KB),
  WRITE_ANEW("replace a 4 MB source with other text", "file_write", 10, 4 * MB),
  APPEND_SMALL("append a line to the same 6 MB log", "file_write", 30, 6 * MB),
  APPEND_LARGE("append a line to the same 60 MB log", "file_write", 20, 60 * MB),
  THREADS("64 threads each read 16 KB and write 4 KB", "file_write", 60, 16 * KB);

  static final int THREAD_COUNT = 64;

  /** Prompts are taken from this many files in turn. */
  private static final int SOURCES = 640;

  private static final int FILES_PER_FOLDER = 1000;

  public final String title;

  /** Runtrail writes {@link #records} of this type. */
  public final String recordType;

  /** The size of each file that is there beforehand. */
  public final int fileBytes;

  private final int times;

  Operation(String title, String recordType, int times, int fileBytes) {
    this.title = title;
    this.recordType = recordType;
    this.times = times;
    this.fileBytes = fileBytes;
  }

  /** The name of its row, and of its folder in the workspace. */
  public String id() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** The everyday ones share a JVM. Any other could leave too much behind for the next. */
  public boolean isEveryday() {
    return compareTo(HTTP_SMALL) <= 0;
  }

  public boolean changesFiles() {
    return recordType.matches("file_write|file_delete");
  }

  int times(int shrink) {
    return Math.max(1, times / shrink / Timing.BATCHES) * Timing.BATCHES;
  }

  public int records(int shrink) {
    return times(shrink) * (this == THREADS ? THREAD_COUNT : 1);
  }

  /** The files in each request, summed over all requests. */
  public long filesSent(int shrink) {
    long times = times(shrink);
    return switch (this) {
      case CHAT_SMALL, CHAT_LARGE -> times * (times + 1) / 2;
      default -> times * filesPerPrompt();
    };
  }

  int filesPerPrompt() {
    return switch (this) {
      case HTTP_SMALL -> KB / fileBytes;
      case HTTP_LARGE -> MB / fileBytes;
      case HTTP_HUGE -> 10 * MB / fileBytes;
      default -> 0;
    };
  }

  public int files(int shrink) {
    return switch (this) {
      case READ_AGAIN, READ_HUGE, APPEND_SMALL, APPEND_LARGE -> 1;
      case HTTP_SMALL, HTTP_LARGE, HTTP_HUGE -> SOURCES;
      default -> records(shrink);
    };
  }

  public Path file(int number) {
    return Path.of(id(), "part" + number / FILES_PER_FOLDER, "Type" + number + ".java");
  }
}
