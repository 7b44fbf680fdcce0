package dev.runtrail.agent.process;

import dev.runtrail.capture.Members;
import dev.runtrail.capture.process.Outlet;
import dev.runtrail.capture.process.Pipes;
import dev.runtrail.log.ArrayInput;
import dev.runtrail.log.ArrayOutput;
import dev.runtrail.log.Role;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/**
 * Listens in on a {@code Process}. The JDK casts the buffered streams that the host gets, so each
 * tap goes below one, where the JDK's own draining at the child's exit passes it too.
 */
final class Taps {
  private Taps() {}

  /** To be called before the process can learn of its exit. A redirected stream has no buffer. */
  static void insert(Process process, Pipes pipes) {
    if (process.getOutputStream() instanceof BufferedOutputStream stdin) {
      Members.set(stdin, "out", new Input(Members.get(stdin, "out", OutputStream.class), pipes));
    }
    tap(process.getInputStream(), Role.STDOUT, pipes);
    tap(process.getErrorStream(), Role.STDERR, pipes);
  }

  private static void tap(InputStream stream, Role role, Pipes pipes) {
    if (stream instanceof BufferedInputStream) {
      InputStream pipe = Members.get(stream, "in", InputStream.class);
      Members.set(stream, "in", new Output(pipe, new Outlet(pipes, role)));
    }
  }

  private static final class Input extends ArrayOutput {
    private final OutputStream pipe;
    private final Pipes pipes;

    Input(OutputStream pipe, Pipes pipes) {
      this.pipe = pipe;
      this.pipes = pipes;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      if (offset >= 0 && length >= 0 && length <= bytes.length - offset) {
        pipes.passed(Role.STDIN, bytes, offset, offset + length);
      }
      pipe.write(bytes, offset, length);
    }

    @Override
    public void close() throws IOException {
      pipe.close();
    }
  }

  /** What is skipped is read, as the JDK's own pipe does it. */
  private static final class Output extends ArrayInput {
    private final InputStream pipe;
    private final Outlet outlet;

    Output(InputStream pipe, Outlet outlet) {
      this.pipe = pipe;
      this.outlet = outlet;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
      int count = 0;
      outlet.beginRead();
      try {
        count = pipe.read(bytes, offset, length);
        return count;
      } finally {
        outlet.endRead(bytes, offset, count);
      }
    }

    @Override
    public int available() throws IOException {
      return pipe.available();
    }

    @Override
    public void close() throws IOException {
      try {
        pipe.close();
      } finally {
        outlet.end();
      }
    }
  }
}
