package dev.runtrail.agent;

import java.io.DataInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.Method;
import java.net.URISyntaxException;
import java.util.function.Supplier;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/**
 * Gives the agent a module of its own, so that the JDK packages opened to it stay closed to the
 * host. It reads one jar that is already open, so loading a class never opens a file.
 */
final class AgentLoader extends ClassLoader implements Supplier<File> {
  static {
    registerAsParallelCapable();
  }

  private static final byte[] NO_BYTES = {};
  private static final String STARTUP = "dev.runtrail.agent.Startup";

  /** Kept, so that an attach finds what an earlier one, or the start, has done. */
  private static @Nullable AgentLoader only;

  private final ZipFile jar;

  /** An array for each class would be a megabyte of the host's heap before {@code main}. */
  private byte[] spare = NO_BYTES;

  private AgentLoader(File jar) throws IOException {
    super(platformLoader());
    this.jar = new ZipFile(jar);
  }

  static synchronized void start(@Nullable String options, Instrumentation instrumentation)
      throws IOException, ReflectiveOperationException, URISyntaxException {
    startup("start").invoke(null, options, instrumentation);
  }

  static synchronized @Nullable Object attach(String options, Instrumentation instrumentation)
      throws IOException, ReflectiveOperationException, URISyntaxException {
    return startup("attach").invoke(null, options, instrumentation);
  }

  /** It takes what {@code premain} does, since Java 25 spins classes for each new shape of call. */
  private static Method startup(String method)
      throws IOException, ReflectiveOperationException, URISyntaxException {
    if (only == null) {
      only = new AgentLoader(ownJar());
    }
    return only.loadClass(STARTUP).getMethod(method, String.class, Instrumentation.class);
  }

  private static File ownJar() throws URISyntaxException {
    return new File(AgentLoader.class.getProtectionDomain().getCodeSource().getLocation().toURI());
  }

  static synchronized @Nullable Class<?> startupIfLoaded() {
    return only == null ? null : only.findLoadedClass(STARTUP);
  }

  /** The jar, for the classes in it, which cannot name this one. */
  @Override
  public File get() {
    return new File(jar.getName());
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (!name.startsWith("dev.runtrail.")) {
      return super.loadClass(name, resolve);
    }
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      return loaded == null ? findClass(name) : loaded;
    }
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    ZipEntry entry = jar.getEntry(name.replace('.', '/') + ".class");
    if (entry == null) {
      throw new ClassNotFoundException(name);
    }
    int size = (int) entry.getSize();
    byte[] bytes = borrow(size);
    try (DataInputStream in = new DataInputStream(jar.getInputStream(entry))) {
      in.readFully(bytes, 0, size);
      return defineClass(name, bytes, 0, size);
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    } finally {
      giveBack(bytes);
    }
  }

  private synchronized byte[] borrow(int size) {
    byte[] bytes = spare;
    spare = NO_BYTES;
    return bytes.length < size ? new byte[size] : bytes;
  }

  private synchronized void giveBack(byte[] bytes) {
    spare = bytes.length < spare.length ? spare : bytes;
  }

  @Override
  public @Nullable InputStream getResourceAsStream(String name) {
    ZipEntry entry = jar.getEntry(name);
    try {
      return entry == null ? null : jar.getInputStream(entry);
    } catch (IOException e) {
      return null;
    }
  }

  /** {@code getPlatformClassLoader} is newer than the Java that this class is compiled for. */
  private static ClassLoader platformLoader() {
    ClassLoader loader = ClassLoader.getSystemClassLoader();
    while (loader.getParent() != null) {
      loader = loader.getParent();
    }
    return loader;
  }
}
