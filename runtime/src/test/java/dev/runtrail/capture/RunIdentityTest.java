package dev.runtrail.capture;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunIdentityTest {
  @Test
  void mainHoldsNoArgument(@TempDir Path folder) throws IOException {
    String jar = Files.createFile(folder.resolve("my app.jar")).toString();

    assertThat(RunIdentity.main(jar + " --token secret", jar)).isEqualTo(jar);
    assertThat(RunIdentity.main("a.Main --token secret", jar)).isEqualTo("a.Main");
    assertThat(RunIdentity.main("a.Main", "")).isEqualTo("a.Main");
  }
}
