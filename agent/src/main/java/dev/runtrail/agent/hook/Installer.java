package dev.runtrail.agent.hook;

import static java.util.Objects.requireNonNull;

import dev.runtrail.capture.GapReason;
import dev.runtrail.capture.Members;
import dev.runtrail.capture.Recorder;
import dev.runtrail.log.Act;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.net.URLClassLoader;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Weaves hooks into classes as they load. A hook that finds no method is never silent. */
public final class Installer implements ClassFileTransformer {
  private final Instrumentation instrumentation;
  private final Recorder recorder;
  private final List<Surface> surfaces;
  private final Catalogue catalogue;

  /** Classes that the transformer has met, until the loaded ones are woven. */
  private volatile @Nullable Set<String> seen = ConcurrentHashMap.newKeySet();

  public Installer(Instrumentation instrumentation, Recorder recorder, List<Surface> surfaces) {
    this.instrumentation = instrumentation;
    this.recorder = recorder;
    this.surfaces = surfaces;
    this.catalogue = new Catalogue(surfaces);
  }

  /** {@code late} says that the host's threads are running. */
  public void install(boolean late) {
    instrumentation.addTransformer(this, true);
    for (Surface surface : surfaces) {
      if (surface.anchor() == null) {
        loadClassesOf(surface);
      }
    }
    weaveLoadedClasses();
    if (late) {
      // Another thread may have been half way through loading a class.
      weaveLoadedClasses();
    }
    seen = null;
  }

  /** Until now, woven code has done nothing. */
  public void activate() {
    Dispatcher.start(catalogue.hooks, recorder);
  }

  /** Instead of {@link #activate}. A later installer weaves each class afresh. */
  public void withdraw() {
    instrumentation.removeTransformer(this);
  }

  @Override
  public byte @Nullable [] transform(
      Module module,
      @Nullable ClassLoader loader,
      @Nullable String name,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] classFile) {
    if (name == null) {
      return null;
    }
    try {
      String className = name.replace('/', '.');
      Catalogue.Entry entry = catalogue.find(className);
      if (entry == null) {
        return null;
      }
      Set<String> met = seen;
      if (met != null) {
        met.add(identity(loader, className));
      }
      if (entry.anchorOf != null) {
        if (!module.equals(Object.class.getModule())) { // That one is open from the start.
          Modules.openToAgent(instrumentation, module);
        }
        if (!isClosed(loader)) {
          checkClassesOf(
              entry.anchorOf,
              className.substring(0, className.length() - entry.className.length()),
              loader == null ? ClassLoader.getPlatformClassLoader() : loader);
        }
      }
      return entry.hookIds.isEmpty() ? null : weave(classFile, entry.hookIds);
    } catch (Throwable failure) {
      // The JVM would swallow it.
      unwoven(name, failure);
      return null;
    }
  }

  private byte @Nullable [] weave(byte[] classFile, List<Integer> hookIds) {
    Set<Integer> matched = new HashSet<>();
    byte[] woven = Weaver.weave(classFile, catalogue.hooks, hookIds, matched);
    for (int id : hookIds) {
      if (!matched.contains(id)) {
        missing(catalogue.hooks.get(id));
      }
    }
    return matched.isEmpty() ? null : woven;
  }

  /** Loading does not initialise, so the host's own set-up still comes first. */
  private void loadClassesOf(Surface surface) {
    for (Hook hook : surface.hooks()) {
      if (Class.forName(Object.class.getModule(), hook.type()) == null) {
        missing(hook);
      }
    }
  }

  private void checkClassesOf(Surface surface, String relocation, ClassLoader loader) {
    for (Hook hook : catalogue.hooksOf(surface)) {
      String file = (relocation + hook.type()).replace('.', '/') + ".class";
      if (hook.required() && loader.getResource(file) == null) {
        missing(hook);
      }
    }
  }

  /** Also catches classes that loaded during a weave, for which the JVM calls no transformer. */
  private void weaveLoadedClasses() {
    List<Class<?>> loaded = new ArrayList<>();
    for (Class<?> type : instrumentation.getAllLoadedClasses()) {
      if (catalogue.find(type.getName()) != null
          && !requireNonNull(seen).contains(identity(type.getClassLoader(), type.getName()))) {
        loaded.add(type);
      }
    }
    retransform(loaded);
  }

  /** The JVM takes all or none, and one class that cannot be linked must not cost the others. */
  private void retransform(List<Class<?>> types) {
    try {
      instrumentation.retransformClasses(types.toArray(new Class<?>[0]));
    } catch (UnmodifiableClassException | RuntimeException | LinkageError | InternalError failure) {
      if (types.size() != 1) {
        types.forEach(type -> retransform(List.of(type)));
      } else if (!isClosed(types.get(0).getClassLoader())) {
        unwoven(types.get(0).getName(), failure);
      }
    }
  }

  /** Such a loader finds no more classes, and those that it left unlinked can never run. */
  private static boolean isClosed(@Nullable ClassLoader loader) {
    Object classPath =
        loader instanceof URLClassLoader ? Members.find(URLClassLoader.class, loader, "ucp") : null;
    return classPath != null && Members.get(classPath, "closed", Boolean.class);
  }

  /** Several loaders may each have a class of one name. */
  private static String identity(@Nullable ClassLoader loader, String name) {
    return name.concat(Integer.toString(System.identityHashCode(loader)));
  }

  private void missing(Hook hook) {
    if (hook.required()) {
      recorder.gap(GapReason.HOOK_MISSING, hook.name());
      recorder.guard().hookMissing(hook.name(), hook.gated());
    }
  }

  private void unwoven(String name, Throwable failure) {
    recorder.gap(GapReason.HOOK_MISSING, name + ": " + failure.getClass().getName());
    // Its table may be what failed, so there is no telling which rules needed it.
    recorder.guard().hookMissing(name, List.of(Act.Kind.values()));
  }
}
