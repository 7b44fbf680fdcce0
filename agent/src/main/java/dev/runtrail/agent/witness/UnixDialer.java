package dev.runtrail.agent.witness;

import static java.util.Objects.requireNonNull;

import dev.runtrail.capture.file.DiskPaths;
import dev.runtrail.capture.file.Posix;
import dev.runtrail.capture.witness.Socket;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Connects to a Unix socket, which is then read and written as a file is. */
public final class UnixDialer implements Socket.Dialer {
  private static final int CONNECTED = 1;

  private final byte[] path;
  private @Nullable SocketCalls calls;

  private record Descriptor(int number, InputStream in, OutputStream out) implements Socket {
    @Override
    public void close() {
      Posix.close(number);
    }
  }

  public UnixDialer(Path socket) {
    path = DiskPaths.bytes(socket);
  }

  @Override
  public Socket dial() throws IOException {
    try {
      calls = calls == null ? new SocketCalls() : calls;
      return dial(calls.socket, calls.connect);
    } catch (InvocationTargetException e) {
      throw new IOException(requireNonNull(e.getCause()).getMessage(), e);
    } catch (ReflectiveOperationException e) {
      throw new IOException("this JDK's sockets are out of reach: " + e, e);
    }
  }

  private Socket dial(Method socket, Method connect)
      throws IOException, ReflectiveOperationException {
    int number = (Integer) socket.invoke(null);
    try {
      FileInputStream in = Posix.borrow(number);
      if ((Integer) connect.invoke(null, in.getFD(), path) != CONNECTED) {
        throw new IOException("a signal interrupted the connection");
      }
      return new Descriptor(number, in, new FileOutputStream(in.getFD()));
    } catch (Throwable failure) {
      Posix.close(number);
      throw failure;
    }
  }
}
