package dev.runtrail.junit;

import static java.util.stream.Collectors.joining;

import dev.runtrail.capture.OptionKey;
import dev.runtrail.capture.OptionText;
import dev.runtrail.capture.Options;
import dev.runtrail.capture.process.InheritedAgent;
import dev.runtrail.log.Glob;
import dev.runtrail.log.WatchGlobs;
import dev.runtrail.policy.PolicyFile;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Starts commands whose JVMs are all recorded. What outlives the test is killed. */
public final class Launcher {
  private final Path logFolder;
  private final List<String> watched = new ArrayList<>();
  private final List<Process> started = new CopyOnWriteArrayList<>();
  private @Nullable Path policy;

  Launcher(Path logFolder) {
    this.logFolder = logFolder;
  }

  /** The command that runs a class with this JVM's Java and class path. */
  public static ProcessBuilder java(Class<?> main, String... arguments) {
    String classPath =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
            .map(entry -> new File(entry).getAbsolutePath())
            .collect(joining(File.pathSeparator));
    List<String> words = new ArrayList<>(List.of(Agent.java(), "-cp", classPath, main.getName()));
    words.addAll(List.of(arguments));
    return new ProcessBuilder(words);
  }

  /** Makes later commands enforce a policy. One with a mistake is rejected here. */
  public Launcher enforce(Path policyFile) {
    var unused = PolicyFile.read(policyFile);
    policy = policyFile.toAbsolutePath();
    return this;
  }

  /** Makes later commands recognise a file of their working folder, even if a child reads it. */
  public Launcher watch(Path file) {
    watched.add(Glob.quote(Claim.real(file)));
    return this;
  }

  /** Runs a command to its end. What it prints is kept for {@link Launched#output}. */
  public Launched run(ProcessBuilder command) throws IOException, InterruptedException {
    Launched launched = launch(command, /* keepsOutput= */ true);
    launched.process().getOutputStream().close();
    launched.exitCode();
    return launched;
  }

  /** As {@link ProcessBuilder#start}. The command must end before anything is asserted of it. */
  public Launched start(ProcessBuilder command) throws IOException {
    return launch(command, /* keepsOutput= */ false);
  }

  private Launched launch(ProcessBuilder command, boolean keepsOutput) throws IOException {
    Path folder =
        Files.createTempDirectory(Files.createDirectories(logFolder), Noise.LAUNCH_PREFIX);
    File kept = Files.createFile(Launched.outputIn(folder)).toFile();
    Redirect output = keepsOutput ? Redirect.appendTo(kept) : Redirect.PIPE;
    ProcessBuilder recorded =
        new ProcessBuilder(command.command())
            .directory(command.directory())
            .redirectInput(command.redirectInput())
            .redirectOutput(unlessRedirected(command.redirectOutput(), output))
            .redirectError(unlessRedirected(command.redirectError(), output))
            .redirectErrorStream(command.redirectErrorStream());
    recorded.environment().keySet().retainAll(command.environment().keySet());
    command.environment().forEach((name, value) -> setIfOther(recorded, name, value));
    // First, because of two Runtrail agents the first one records.
    recorded
        .environment()
        .merge(InheritedAgent.VARIABLE, agent(command, folder), (old, ours) -> ours + " " + old);
    Process process = recorded.start();
    started.add(process);
    return new Launched(process, recorded, folder, new WatchGlobs(watched));
  }

  void killLeftovers() throws InterruptedException {
    for (Process process : started) {
      if (process.isAlive()) {
        List<ProcessHandle> below = process.descendants().toList();
        process.destroyForcibly();
        below.forEach(ProcessHandle::destroyForcibly);
        process.waitFor();
      }
    }
  }

  /** Each JVM below the command gets the same workspace, wherever it runs. */
  private String agent(ProcessBuilder command, Path folder) {
    File workspace = command.directory() == null ? new File("") : command.directory();
    Options options =
        Options.DEFAULTS
            .with(OptionKey.DIR, folder.toString())
            .with(OptionKey.WORKSPACE, workspace.getAbsolutePath())
            .withAll(OptionKey.WATCH, watched)
            .with(OptionKey.HASH_KEY, Launched.keyIn(folder).toString())
            .with(OptionKey.POLICY, policy == null ? null : policy.toString());
    return InheritedAgent.word(Agent.jar().toString(), OptionText.of(options));
  }

  /** An inherited value keeps its bytes, which need not be text. */
  private static void setIfOther(ProcessBuilder builder, String name, String value) {
    if (!value.equals(builder.environment().get(name))) {
      builder.environment().put(name, value);
    }
  }

  private static Redirect unlessRedirected(Redirect given, Redirect ours) {
    return given.equals(Redirect.PIPE) ? ours : given;
  }
}
