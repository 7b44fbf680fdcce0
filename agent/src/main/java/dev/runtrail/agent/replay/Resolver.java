package dev.runtrail.agent.replay;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.runtrail.agent.replay.detour.Detour;
import dev.runtrail.agent.replay.detour.Invocation;
import dev.runtrail.capture.file.DiskPaths;
import dev.runtrail.capture.file.Posix;
import java.io.BufferedReader;
import java.io.FileReader;
import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Answers look-ups from the scratch folder's hosts file. The JDK could do that itself, but each of
 * its reads would be in the log, and {@code getLocalHost} would fail. A host that names a hosts
 * file of its own reads that, as it did.
 */
final class Resolver {
  private static final String SYSTEM = "java.net.InetAddressImpl";
  private static final String CALLER = "java.net.InetAddress";
  private static final int LONGEST_NAME = 256;

  private final Map<String, String> addresses = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  Resolver(Scratch scratch) throws IOException {

    String machine = Posix.peek(DiskPaths.of("/proc/sys/kernel/hostname"), LONGEST_NAME).strip();
    addresses.put(machine, Routes.LOOPBACK);
    try (var lines = new BufferedReader(new FileReader(scratch.hosts().toFile(), UTF_8))) {
      for (String line; (line = lines.readLine()) != null; ) {
        String[] words = line.strip().split("\\s+", -1);
        for (int i = 1; i < words.length && words[0].startsWith("127."); i++) {
          addresses.put(words[i], words[0]);
        }
      }
    }
  }

  List<Detour> table() {
    return List.of(
        Detour.of(SYSTEM, "lookupAllHostAddr", this::addressesOf).from(CALLER),
        Detour.of(SYSTEM, "getHostByAddr", Resolver::nameOf).from(CALLER),
        Detour.of(SYSTEM, "isReachable", call -> false).from(CALLER));
  }

  private Object addressesOf(Invocation call) throws UnknownHostException {
    String name = call.argument(0, String.class);
    String address = addresses.get(name);
    if (address == null) {
      throw new UnknownHostException(name + ": Name or service not known");
    }
    return new InetAddress[] {
      InetAddress.getByAddress(name, InetAddress.getByName(address).getAddress())
    };
  }

  private static Object nameOf(Invocation call) throws UnknownHostException {
    if (Routes.isLocalhost(InetAddress.getByAddress(call.argument(0, byte[].class)))) {
      return "localhost";
    }
    throw new UnknownHostException();
  }
}
