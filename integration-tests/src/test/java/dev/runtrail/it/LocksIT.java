package dev.runtrail.it;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runtrail.it.harness.Host;
import dev.runtrail.it.harness.Jdk;
import dev.runtrail.it.harness.OnEveryJdk;
import dev.runtrail.it.harness.Recording;
import dev.runtrail.log.FileWrite;
import dev.runtrail.log.Gap;
import dev.runtrail.log.RunEnd;
import dev.runtrail.log.WorkspaceChange;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import org.junit.jupiter.api.io.TempDir;

/** Closing any descriptor on a file drops the process's locks on it, so hashing must not. */
class LocksIT {
  @TempDir Path scratch;

  static class Rival {
    public static void main(String[] file) throws Exception {
      try (FileChannel channel = FileChannel.open(Path.of(file[0]), WRITE)) {
        System.out.println(channel.tryLock() == null ? "held" : "free");
      }
    }

    static void tryToLock(String file) throws Exception {
      String java = System.getProperty("java.home") + "/bin/java";
      new ProcessBuilder(
              java, "-cp", System.getProperty("java.class.path"), Rival.class.getName(), file)
          .inheritIO()
          .start()
          .waitFor();
    }

    /** Each of these has us hash the file, while the host itself closes no descriptor on it. */
    static void tryAfterOperations(String file) throws Exception {
      try (InputStream in = new FileInputStream(file);
          OutputStream out = new FileOutputStream(file, true)) {
        Files.createLink(Path.of("link"), Path.of(file));
        Files.delete(Path.of("link"));
        Files.move(Path.of(file), Path.of("moved"));
        Thread.sleep(1200); // Past the once-a-second clean-up.
        tryToLock("moved");
      }
    }
  }

  static class JavaLock {
    public static void main(String[] arguments) throws Exception {
      try (FileChannel channel = FileChannel.open(Path.of("locked"), CREATE, WRITE)) {
        channel.lock();
        Rival.tryAfterOperations("locked");
      }
      Rival.tryToLock("moved");
      while (isOpen("moved")) {
        Thread.sleep(50);
      }
    }

    static boolean isOpen(String name) throws Exception {
      for (File descriptor : new File("/proc/self/fd").listFiles()) {
        if (descriptor.getCanonicalPath().endsWith(name)) {
          return true;
        }
      }
      return false;
    }
  }

  @OnEveryJdk
  void aJavaLockSurvivesAndOurDescriptorsCloseAfterIt(Jdk jdk) throws Exception {
    Host host = new Host(jdk, scratch, JavaLock.class);

    Recording recording = host.recordAsBare();

    assertThat(host.output().stdout()).isEqualTo("held\nfree\n");
    assertThat(recording.all(FileWrite.class))
        .hasSize(6)
        .allMatch(write -> write.afterHash() != null);
  }

  static class SqliteLock {
    public static void main(String[] arguments) throws Exception {
      try (Connection database = DriverManager.getConnection("jdbc:sqlite:database");
          Statement statement = database.createStatement()) {
        statement.execute("create table t (x)");
        statement.execute("begin exclusive");
        // The end of a child has us hash the file that SQLite changed.
        statement.execute("insert into t values (zeroblob(9000000))");
        new ProcessBuilder("true").start().waitFor();
        Rival.tryToLock("database");
        Rival.tryAfterOperations("database");
      }
    }
  }

  @OnEveryJdk
  void aNativeLockSurvivesAndNativeCodeIsAGap(Jdk jdk) throws Exception {
    Host host =
        new Host(jdk, scratch, SqliteLock.class)
            .libraries("sqlite-jdbc")
            .jvmOptions("--enable-native-access=ALL-UNNAMED");

    Recording recording = host.recordAsBare();

    assertThat(host.output().stdout()).isEqualTo("held\nheld\n");
    assertThat(recording.all(WorkspaceChange.class))
        .anyMatch(change -> change.path().endsWith("/database") && change.afterHash() != null);
    assertThat(recording.only(Gap.class).detail()).contains("sqlitejdbc");
    assertThat(recording.only(RunEnd.class).warnings()).containsExactly("native_code");
  }
}
