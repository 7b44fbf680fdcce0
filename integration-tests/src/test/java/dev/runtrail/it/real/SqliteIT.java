package dev.runtrail.it.real;

import static org.assertj.core.api.Assertions.assertThat;

import dev.runtrail.it.harness.Command.Output;
import dev.runtrail.it.harness.Host;
import dev.runtrail.it.harness.Jdk;
import dev.runtrail.it.harness.OnEveryJdk;
import dev.runtrail.it.harness.Project;
import dev.runtrail.it.harness.Recording;
import dev.runtrail.it.host.Errands;
import dev.runtrail.log.WorkspaceChange;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.Statement;
import org.junit.jupiter.api.io.TempDir;

/**
 * A process that finds no other's lock on a database folds the write-ahead log in and deletes it as
 * it leaves, and the rows that the host adds afterwards are lost.
 */
class SqliteIT {
  static class Counter {
    public static void main(String[] arguments) throws Exception {
      try (Connection database = DriverManager.getConnection("jdbc:sqlite:app.db");
          ResultSet count = database.createStatement().executeQuery("select count(*) from t")) {
        System.out.println(count.getInt(1));
      }
    }
  }

  static class Writer {
    public static void main(String[] arguments) throws Exception {
      try (Connection database = DriverManager.getConnection("jdbc:sqlite:app.db");
          Statement statement = database.createStatement()) {
        statement.execute("pragma journal_mode = wal");
        statement.execute("create table t (x)");
        for (int row = 1; row <= 10; row++) {
          statement.execute("insert into t values (1)");
          // Each has us read the live files: to learn their secrets, and to hash their changes.
          Errands.request();
          Errands.runChild("true");
          if (row == 1) {
            Thread.sleep(1200); // Past the once-a-second clean-up.
          }
          if (row == 1 || row == 10) {
            Errands.runChild(arguments[0]);
          }
        }
      }
    }
  }

  @OnEveryJdk
  void aLiveDatabaseThatWeReadLosesNoRow(Jdk jdk, @TempDir Path scratch) throws Exception {
    String nativeAccess = "--enable-native-access=ALL-UNNAMED";
    String classPath = String.join(":", Project.libraries("test-classes|sqlite-jdbc"));
    String counter =
        "'%s' %s -cp '%s' '%s'"
            .formatted(jdk.tool("java"), nativeAccess, classPath, Counter.class.getName());
    Host host =
        new Host(jdk, scratch, Writer.class)
            .libraries("sqlite-jdbc")
            .jvmOptions(nativeAccess)
            .agentOptions("watch=app.db*")
            .arguments(counter);

    Recording recording = host.record();

    assertThat(host.output()).isEqualTo(new Output(0, "1\n10\n", ""));
    assertThat(recording.all(WorkspaceChange.class))
        .anyMatch(change -> change.path().endsWith("-wal") && change.afterHash() != null);
  }
}
