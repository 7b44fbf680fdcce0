package dev.runtrail.it.tool;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.tools.ToolProvider;

/** Compiles classes that cannot be on the tests' own class path. */
final class Sources {
  private Sources() {}

  /** Takes each file's text by its type's name, and returns the folder of classes. */
  static Path compile(Path scratch, Map<String, String> sources, String... options)
      throws IOException {
    Path folder = Files.createTempDirectory(scratch, "compiled");
    List<String> arguments = new ArrayList<>(List.of(options));
    arguments.addAll(
        List.of(
            "--release", "17", "-proc:none", "-d", folder.toString(), "-cp", folder.toString()));
    for (Map.Entry<String, String> source : sources.entrySet()) {
      arguments.add(
          Files.writeString(folder.resolve(source.getKey() + ".java"), source.getValue())
              .toString());
    }
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, arguments.toArray(String[]::new)))
        .isZero();
    return folder;
  }
}
