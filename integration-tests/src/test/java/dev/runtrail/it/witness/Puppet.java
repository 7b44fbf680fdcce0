package dev.runtrail.it.witness;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.pty4j.PtyProcessBuilder;
import java.io.BufferedReader;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;

/** A host that does what each line of its input says, and answers each with a line. */
final class Puppet {
  private Puppet() {}

  public static void main(String[] arguments) throws Exception {
    BufferedReader orders = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String order; (order = orders.readLine()) != null; ) {
      try {
        System.out.println(obey(order.split(" ", 2)));
      } catch (IOException e) {
        System.out.println("refused");
      }
    }
  }

  static String tell(Process puppet, String order) throws IOException {
    puppet.getOutputStream().write((order + "\n").getBytes(UTF_8));
    puppet.getOutputStream().flush();
    return puppet.inputReader().readLine();
  }

  private static String obey(String[] order) throws Exception {
    switch (order[0]) {
      case "write" -> Files.writeString(Path.of(order[1]), "x");
      case "read" -> {
        for (int i = Integer.parseInt(order[1]); i > 0; i--) {
          new FileInputStream("/dev/null").close();
        }
      }
      case "sh" -> new ProcessBuilder("sh", "-c", order[1]).inheritIO().start().waitFor();
      case "pty" -> new PtyProcessBuilder(new String[] {"sh", "-c", order[1]}).start().waitFor();
      case "interrupted" -> {
        Thread.getAllStackTraces().keySet().stream()
            .filter(thread -> thread.getName().startsWith("runtrail"))
            .forEach(Thread::interrupt);
        Thread.currentThread().interrupt();
        new ProcessBuilder("true").start();
        return Thread.interrupted() ? "done" : "the flag is gone";
      }
      default -> throw new IllegalArgumentException(order[0]);
    }
    return "done";
  }
}
