package dev.runtrail.replay;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.runtrail.log.Role;
import dev.runtrail.log.ShellExec;
import dev.runtrail.replay.Take.Moment;
import java.io.Closeable;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Tells the replayed JVM what to start in place of each child. It sends a {@link WordList} of the
 * folder and the words, and gets the stand-in's words, or none for a command that does not start.
 */
final class Children implements Closeable {
  final Path socket;

  private final World world;
  private final StandIns standIns;
  private final Cues<ShellExec> cues = new Cues<>();
  private final ServerSocketChannel server;

  Children(World world) throws IOException {
    this.world = world;
    Take take = world.take();
    Launches launches = new Launches(take);
    Map<Long, ShellExec> inOrder = new TreeMap<>();
    for (Moment moment : take.moments) {
      if (moment.event() instanceof ShellExec exec && exec.beginSeq() != null) {
        inOrder.put(exec.beginSeq(), exec);
      }
    }
    for (ShellExec exec : inOrder.values()) {
      List<String> words = new ArrayList<>(List.of("" + exec.cwd()));
      words.addAll(Documents.array(take.payload(launches.begin(exec), Role.COMMAND)));
      cues.add(() -> text(words, world.recorded()), exec);
    }
    standIns = new StandIns(world, launches);
    // The JDK picks the place, since the scratch folder's path may be too long for a socket's.
    server = ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(null);
    socket = ((UnixDomainSocketAddress) server.getLocalAddress()).getPath();
    socket.toFile().deleteOnExit();
    Files.setPosixFilePermissions(socket, PosixFilePermissions.fromString("rw-------"));
  }

  /** Returns once it is closed. */
  void serve() {
    while (server.isOpen()) {
      try (SocketChannel launch = server.accept()) {
        List<String> command = WordList.read(Channels.newInputStream(launch));
        ShellExec exec = cues.take(text(command, world.live()));
        List<String> answer = exec != null && exec.pid() != null ? standIn(exec) : List.of();
        WordList.write(answer, Channels.newOutputStream(launch));
      } catch (ClosedChannelException e) {
        return;
      } catch (IOException | InvalidPathException e) {
        world.troubles().add(e);
      }
    }
  }

  @Override
  public void close() throws IOException {
    server.close();
    standIns.dismiss();
  }

  private List<String> standIn(ShellExec exec) throws IOException {
    world.affect(exec.beginSeq());
    return List.of("/bin/sh", standIns.write(exec).toString());
  }

  private static byte[] text(List<String> words, Accidents accidents) {
    return accidents.outOf(String.join("\0", words).getBytes(UTF_8));
  }
}
