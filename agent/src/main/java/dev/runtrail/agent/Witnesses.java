package dev.runtrail.agent;

import dev.runtrail.agent.witness.UnixDialer;
import dev.runtrail.capture.Options;
import dev.runtrail.capture.file.DiskPaths;
import dev.runtrail.capture.witness.WitnessLink;
import dev.runtrail.log.LogFile;
import dev.runtrail.log.PrivateFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Connects a new log to the witnesses that the options name. */
final class Witnesses {
  private static final String OWNER = "unix:uid";

  private Witnesses() {}

  /** Throws {@link IllegalArgumentException} with a message for the user. */
  static List<WitnessLink> connect(Options options, LogFile log) throws IOException {
    List<WitnessLink> links = new ArrayList<>();
    if (options.witness() != null) {
      Path checkpoints = log.path().resolveSibling(LogFile.checkpointsName(log.runId()));
      OutputStream notes = OutputStream.nullOutputStream();
      try {
        Path socket = DiskPaths.ofOption(options.witness());
        notes = PrivateFiles.create(checkpoints);
        links.add(link(socket, true, log, notes));
      } catch (IOException | IllegalArgumentException e) {
        notes.close();
        log.discard();
        throw new IllegalArgumentException(e.getMessage(), e);
      }
    }
    Path own = options.runWitness() == null ? null : DiskPaths.of(options.runWitness());
    if (own != null && isOurs(own.resolveSibling(""), log)) {
      links.add(link(own, false, log, OutputStream.nullOutputStream()));
    }
    return links;
  }

  /** Once {@code run} has ended, another user could make its folder anew and listen there. */
  private static boolean isOurs(Path folder, LogFile log) {
    try {
      return Files.getAttribute(folder, OWNER, LinkOption.NOFOLLOW_LINKS)
          .equals(Files.getAttribute(log.path(), OWNER));
    } catch (IOException outOfReach) {
      return false;
    }
  }

  private static WitnessLink link(
      Path socket, boolean required, LogFile log, OutputStream checkpoints) throws IOException {
    WitnessLink link = new WitnessLink(DiskPaths.text(socket), required);
    link.connect(log.runId(), new UnixDialer(socket), checkpoints, Witnesses::startThread);
    return link;
  }

  private static void startThread(Runnable courier) {
    Housekeeper.startDaemon("runtrail-witness", courier);
  }
}
