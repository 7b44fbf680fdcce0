package dev.runtrail.it.http.host;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Arguments: a client's class and an origin. Downloads a huge answer, then loses its log. */
public final class LimitsHost {
  private LimitsHost() {}

  public static void main(String[] args) throws Exception {
    Client client = Client.named(args[0]);
    Client.Reply huge =
        new Caller(client, args[1], "HUGE").send("POST", Map.of(), Scenario.prompt());
    System.out.println(huge.body().transferTo(OutputStream.nullOutputStream()));

    loseLog();
    try {
      new Caller(client, args[1], "GET").get();
    } catch (Exception e) {
      System.out.println(e instanceof IOException ? e : e.getCause());
    }
    try {
      new Socket(InetAddress.getLoopbackAddress(), URI.create(args[1]).getPort()).close();
    } catch (IOException e) {
      System.out.println("no socket either");
    }
    System.exit(0);
  }

  static void loseLog() throws IOException, InterruptedException {
    for (File log : new File(System.getenv("RUNTRAIL_AUDIT_DIR")).listFiles()) {
      if (log.getName().endsWith(".jsonl")) {
        Files.move(log.toPath(), log.toPath().resolveSibling("moved"));
      }
    }
    awaitRefusal();
  }

  private static void awaitRefusal() throws InterruptedException {
    try {
      while (true) {
        Files.writeString(Path.of("probe"), "");
        Thread.sleep(50);
      }
    } catch (IOException expected) {
      // The recorder has noticed.
    }
  }
}
