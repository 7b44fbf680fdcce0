package dev.runtrail.bench.host;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import dev.runtrail.junit.Recorded;
import dev.runtrail.junit.Trail;
import dev.runtrail.log.FileWrite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;

/**
 * Takes a number of JUnit tests, and whether they assert on a trail. Each writes a file. Prints the
 * median nanoseconds from one test to the next.
 */
public final class Suite {
  private static final Path FOLDER = Path.of("reports");
  private static final String NUMBERS = "dev.runtrail.bench.host.Suite#numbers";
  private static final List<Long> starts = new ArrayList<>();

  private static int tests;

  private Suite() {}

  static final class Plain {
    @ParameterizedTest
    @MethodSource(NUMBERS)
    void writes(int number) throws IOException {
      assertEquals(Text.KB, Files.size(write(number)));
    }
  }

  @Recorded
  static final class WithTrail {
    @ParameterizedTest
    @MethodSource(NUMBERS)
    void writes(int number, Trail trail) throws IOException {
      write(number);

      trail.assertWroteOnlyUnder(FOLDER);
      trail.assertRanNoProcess();
      trail.assertContactedOnly();
      assertEquals(1, trail.records(FileWrite.class).size());
    }
  }

  public static void main(String[] args) throws IOException {
    tests = Integer.parseInt(args[0]);
    Class<?> suite = Boolean.parseBoolean(args[1]) ? WithTrail.class : Plain.class;
    Files.createDirectories(FOLDER);
    SummaryGeneratingListener listener = new SummaryGeneratingListener();
    LauncherFactory.create()
        .execute(
            LauncherDiscoveryRequestBuilder.request().selectors(selectClass(suite)).build(),
            listener);
    listener.getSummary().getFailures().forEach(one -> one.getException().printStackTrace());
    assertEquals(tests, listener.getSummary().getTestsSucceededCount());
    long[] gaps =
        IntStream.range(1, tests)
            .mapToLong(i -> starts.get(i) - starts.get(i - 1))
            .sorted()
            .toArray();
    System.out.println(gaps[gaps.length / 2]);
  }

  static IntStream numbers() {
    return IntStream.range(0, tests);
  }

  private static Path write(int number) throws IOException {
    starts.add(System.nanoTime());
    return Files.writeString(FOLDER.resolve(number + ".txt"), Text.of(number, Text.KB));
  }
}
