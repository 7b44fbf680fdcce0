package dev.runtrail.it.http;

import dev.runtrail.it.harness.Host;
import dev.runtrail.it.harness.Jdk;
import dev.runtrail.it.harness.Project;
import dev.runtrail.it.http.host.Client;
import dev.runtrail.it.http.host.JdkClient;
import dev.runtrail.it.http.host.OkHttp;
import dev.runtrail.it.http.host.UrlConnectionClient;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** Every client that must pass the contract, with its name in the log and its jars. */
@SuppressWarnings("ImmutableEnumChecker")
enum Library {
  JDK_SYNC("HttpClient", JdkClient.class),
  JDK_ASYNC("HttpClient", JdkClient.Async.class),
  URL_CONNECTION("HttpURLConnection", UrlConnectionClient.class),
  OKHTTP_4("OkHttp", OkHttp.class, "okhttp-4", "okio-jvm", "kotlin-stdlib"),
  OKHTTP_5("OkHttp", OkHttp.class, "okhttp-jvm", "okio-jvm", "kotlin-stdlib");

  private static final Path OKHTTP_4_JAR =
      Project.ROOT.resolve("integration-tests/target/libraries/okhttp-4.jar");

  final String client;
  private final Class<? extends Client> driver;
  private final List<String> jarNames;

  Library(String client, Class<? extends Client> driver, String... jarNames) {
    this.client = client;
    this.driver = driver;
    this.jarNames = List.of(jarNames);
  }

  List<Path> jars() {
    String all = System.getProperty("java.class.path") + ":" + OKHTTP_4_JAR;
    return Arrays.stream(all.split(":", -1))
        .map(Path::of)
        .filter(jar -> jarNames.stream().anyMatch(jar.getFileName().toString()::startsWith))
        .toList();
  }

  /** Its first argument is the client's class. */
  Host host(Jdk jdk, Path scratch, Class<?> main) throws Exception {
    Host host = new Host(jdk, scratch, main).arguments(driver.getName());
    jars().forEach(host::classPath);
    return host;
  }
}
