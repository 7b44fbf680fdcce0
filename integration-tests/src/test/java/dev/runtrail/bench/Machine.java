package dev.runtrail.bench;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** What the figures were taken on. */
final class Machine {
  private Machine() {}

  static String describe() throws IOException {
    OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    String processor =
        Files.readAllLines(Path.of("/proc/cpuinfo")).stream()
            .filter(line -> line.startsWith("model name"))
            .map(line -> line.substring(line.indexOf(':') + 1).strip())
            .findFirst()
            .orElse(system.getArch());
    return String.format(
        Locale.ROOT,
        "%s, %d cores, %.0f GiB; %s %s, files on %s; %s %s; load %.1f at the start.",
        processor,
        system.getAvailableProcessors(),
        system.getTotalMemorySize() / 0x1p30,
        system.getName(),
        system.getVersion(),
        Files.getFileStore(Path.of(System.getProperty("java.io.tmpdir"))).type(),
        System.getProperty("java.vm.name"),
        Runtime.version(),
        system.getSystemLoadAverage());
  }
}
