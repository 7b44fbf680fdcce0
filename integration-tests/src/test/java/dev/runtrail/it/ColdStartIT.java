package dev.runtrail.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.runtrail.it.harness.Command.Output;
import dev.runtrail.it.harness.Host;
import dev.runtrail.it.harness.Jars;
import dev.runtrail.it.harness.Jdk;
import dev.runtrail.it.harness.OnEveryJdk;
import dev.runtrail.it.harness.Recording;
import dev.runtrail.it.host.Errands;
import dev.runtrail.log.FileWrite;
import dev.runtrail.log.Gap;
import dev.runtrail.log.ProviderRequest;
import dev.runtrail.log.ShellExec;
import dev.runtrail.log.WorkspaceChange;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.io.TempDir;

/** The first use of each hook loads our classes, while the host's threads are loading theirs. */
class ColdStartIT {
  private static final int THREADS = 32;
  private static final int STARTS = Integer.getInteger("starts", 3);

  /** Like many a plug-in loader, it reads its classes under one lock. */
  static class SerialLoader extends URLClassLoader {
    SerialLoader(URL[] urls) {
      super(urls, ClassLoader.getPlatformClassLoader());
    }
  }

  static class Stampede {
    public static void main(String[] arguments) throws Exception {
      List<URL> urls = new ArrayList<>();
      for (String entry : System.getProperty("java.class.path").split(":", -1)) {
        urls.add(Path.of(entry).toUri().toURL());
      }
      ClassLoader shared = new SerialLoader(urls.toArray(URL[]::new));
      CyclicBarrier together = new CyclicBarrier(THREADS);
      List<Callable<Object>> threads = new ArrayList<>();
      for (int i = 0; i < THREADS; i++) {
        String name = "file" + i;
        List<Callable<Object>> steps =
            new ArrayList<>(
                List.of(
                    () -> Errands.writeAndRead(name),
                    () -> Class.forName("okhttp3.OkHttpClient", false, shared),
                    () -> Errands.runChild(": > child-" + name),
                    () -> Class.forName("org.apache.http.impl.client.InternalHttpClient"),
                    Errands::request,
                    () ->
                        Class.forName(
                            "org.apache.http.impl.execchain.MainClientExec", false, shared),
                    () -> Files.readString(Path.of(".env")),
                    () -> Class.forName("okhttp3.internal.connection.RealCall")));
        Collections.shuffle(steps, new Random(Long.parseLong(arguments[0]) * 7919 * (i + 1)));
        threads.add(() -> inOrder(together, steps));
      }
      Errands.runAll(Executors.newFixedThreadPool(THREADS), threads);
    }

    static Object inOrder(CyclicBarrier together, List<Callable<Object>> steps) throws Exception {
      together.await();
      for (Callable<Object> step : steps) {
        step.call();
      }
      return "done";
    }
  }

  /** A second agent, which names each class that loads while a record is being chained. */
  public static class LockWatcher implements ClassFileTransformer {
    public static void premain(String options, Instrumentation instrumentation) {
      LockWatcher watcher = new LockWatcher();
      watcher.transform(null, "", null, null, null); // Loads what it needs itself.
      instrumentation.addTransformer(watcher);
    }

    @Override
    public byte[] transform(
        ClassLoader loader, String name, Class<?> old, ProtectionDomain domain, byte[] bytes) {
      for (StackTraceElement frame : new Throwable().getStackTrace()) {
        if (frame.getClassName().equals("dev.runtrail.log.Chain")) {
          System.err.println(name);
        }
      }
      return null;
    }
  }

  @OnEveryJdk
  void threadsThatLoadClassesAndUseEveryHookAtOnceAllFinish(Jdk jdk, @TempDir Path scratch)
      throws Exception {
    Path watcher =
        Jars.write(
            scratch.resolve("watcher.jar"), Map.of("Premain-Class", LockWatcher.class.getName()));
    for (int seed = 1; seed <= STARTS; seed++) {
      Host host =
          new Host(jdk, Files.createDirectory(scratch.resolve("start" + seed)), Stampede.class)
              .libraries("okhttp-jvm|okio-jvm|kotlin-stdlib|/httpclient-|/httpcore-|jcl-over")
              .jvmOptions("-javaagent:" + watcher)
              .arguments(String.valueOf(seed))
              .setUp(workspace -> Files.writeString(workspace.resolve(".env"), "TOKEN=tr0ub4dor"));

      Recording recording = host.record();

      assertThat(host.output()).isEqualTo(new Output(0, "done\n".repeat(THREADS), ""));
      assertThat(recording.all(Gap.class)).isEmpty();
      assertThat(recording.namesRead()).hasSize(2 * THREADS);
      for (Class<?> type :
          List.of(FileWrite.class, ShellExec.class, WorkspaceChange.class, ProviderRequest.class)) {
        assertThat(recording.all(type)).as("seed %d", seed).hasSize(THREADS);
      }
    }
  }
}
