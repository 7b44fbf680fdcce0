package dev.runtrail.it;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runtrail.it.harness.Host;
import dev.runtrail.it.harness.Jdk;
import dev.runtrail.it.harness.OnEveryJdk;
import dev.runtrail.log.FileRead;
import dev.runtrail.log.Sha256;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileChannel.MapMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;

class SettledFilesIT {
  private static final int SIZE = 8 << 20;
  private static final int OPENS = 8;

  @TempDir Path scratch;

  /** Takes files to make. Prints how many bytes the JVM read during the last open of each. */
  static class OpensOften {
    public static void main(String[] names) throws Exception {
      List<ByteBuffer> mappings = new ArrayList<>();
      for (String name : names) {
        try (FileChannel channel = FileChannel.open(Path.of(name), CREATE, READ, WRITE)) {
          mappings.add(channel.map(MapMode.READ_WRITE, 0, SIZE).put(0, (byte) 1));
        }
      }
      Thread.sleep(2100);
      for (int i = 0; i < names.length; i++) {
        Path file = Path.of(names[i]);
        long last = 0;
        for (int open = 0; open < OPENS; open++) {
          last = bytesReadToOpen(file);
        }
        System.out.println(last);
        FileTime modified = Files.getLastModifiedTime(file);
        mappings.get(i).put(0, (byte) 2);
        if (!Files.getLastModifiedTime(file).equals(modified)) {
          Files.setLastModifiedTime(file, modified);
        }
        bytesReadToOpen(file);
        mappings.get(i).put(0, (byte) 3);
        bytesReadToOpen(file);
      }
    }

    private static long bytesReadToOpen(Path file) throws IOException {
      long before = bytesRead();
      Files.newInputStream(file).close();
      return bytesRead() - before;
    }

    private static long bytesRead() throws IOException {
      return Long.parseLong(Files.readAllLines(Path.of("/proc/self/io")).get(0).split(" ", 2)[1]);
    }
  }

  @OnEveryJdk
  void aFileThatKeepsComingBackIsLeftUnreadOnlyWhileItCannotHaveChanged(Jdk jdk) throws Exception {
    Path inMemory = Files.createTempFile(Path.of("/dev/shm"), "settled", "");
    try {
      Host host =
          new Host(jdk, scratch, OpensOften.class).arguments("settled", inMemory.toString());
      List<FileRead> reads = host.record().all(FileRead.class);

      List<String> expected = new ArrayList<>(Collections.nCopies(OPENS, startingWith(1)));
      expected.addAll(List.of(startingWith(2), startingWith(3)));
      for (String path : List.of(host.workspace() + "/settled", inMemory.toString())) {
        assertThat(reads)
            .filteredOn(read -> read.file().path().equals(path) && read.bytes() == SIZE)
            .extracting(FileRead::sha256)
            .isEqualTo(expected);
      }
      List<Long> lastReads = host.output().stdout().lines().map(Long::valueOf).toList();
      assertThat(lastReads.get(1)).isGreaterThanOrEqualTo(SIZE);
      if (List.of("ext4", "xfs").contains(Files.getFileStore(scratch).type())) {
        assertThat(lastReads.get(0)).isLessThan(SIZE / 8);
      } else {
        assertThat(lastReads.get(0)).isGreaterThanOrEqualTo(SIZE);
      }
    } finally {
      Files.delete(inMemory);
    }
  }

  private static String startingWith(int first) {
    byte[] content = new byte[SIZE];
    content[0] = (byte) first;
    return Sha256.of(content);
  }
}
