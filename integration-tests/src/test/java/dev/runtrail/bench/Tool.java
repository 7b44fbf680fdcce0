package dev.runtrail.bench;

import dev.runtrail.bench.host.Floor;
import dev.runtrail.it.harness.Project;
import java.util.List;
import java.util.Locale;

/** A way to watch a JVM. Each alternative is set up as cheaply as it can be while it records. */
enum Tool {
  BARE("Bare"),
  RUNTRAIL("Runtrail"),
  FULL("`capture=full`"),
  RUN("`run`"),
  WITNESS("A witness"),
  FLOOR("The floor"),
  JFR("JFR"),
  STRACE("strace"),
  OTEL("OpenTelemetry");

  /** Relative to a run's workspace, since the tools' options cannot quote every path. */
  static final String RECORDS = "../records";

  private final String title;

  Tool(String title) {
    this.title = title;
  }

  String id() {
    return name().toLowerCase(Locale.ROOT);
  }

  @Override
  public String toString() {
    return title;
  }

  List<String> launcher() {
    return switch (this) {
      case STRACE ->
          List.of("strace", "-f", "--seccomp-bpf", "-e", "trace=%file,execve", "-o", RECORDS);
      case RUN -> Fork.words(Fork.JAVA, "-jar", Project.JAR, "run", "--dir", RECORDS, "--");
      default -> List.of();
    };
  }

  List<String> jvmOptions() {
    return switch (this) {
      case BARE, RUN, STRACE -> List.of();
      case RUNTRAIL -> List.of(agent(""));
      case FULL -> List.of(agent(",capture=full"));
      case WITNESS -> List.of(agent(",witness=../socket"));
      case FLOOR -> List.of("-D" + Floor.LOG + "=" + RECORDS);
      case JFR ->
          List.of(
              "-Xlog:jfr+startup=off",
              "-XX:StartFlightRecording:settings=none,filename="
                  + RECORDS
                  + jfrEvent("FileRead")
                  + jfrEvent("FileWrite")
                  + jfrEvent("ProcessStart"));
      case OTEL ->
          List.of(
              "-javaagent:" + Project.LIBRARIES.resolve("opentelemetry.jar"),
              "-Dotel.traces.exporter=none",
              "-Dotel.metrics.exporter=none",
              "-Dotel.logs.exporter=none",
              // It asks for the machine's own name, which must not reach a name server.
              "-Djdk.net.hosts.file=/etc/hosts");
    };
  }

  static String agent(String moreOptions) {
    return "-javaagent:" + Project.JAR + "=dir=" + RECORDS + moreOptions;
  }

  private static String jfrEvent(String name) {
    return ",+jdk.%1$s#enabled=true,+jdk.%1$s#threshold=0ms,+jdk.%1$s#stackTrace=false"
        .formatted(name);
  }
}
