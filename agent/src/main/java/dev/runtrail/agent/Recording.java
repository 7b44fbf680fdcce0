package dev.runtrail.agent;

import dev.runtrail.agent.file.ClassPath;
import dev.runtrail.agent.hook.Installer;
import dev.runtrail.agent.hook.Surface;
import dev.runtrail.agent.replay.Containment;
import dev.runtrail.capture.GapReason;
import dev.runtrail.capture.Home;
import dev.runtrail.capture.Options;
import dev.runtrail.capture.Recorder;
import dev.runtrail.capture.RunIdentity;
import dev.runtrail.capture.bundle.Store;
import dev.runtrail.capture.file.DiskPaths;
import dev.runtrail.capture.file.Places;
import dev.runtrail.capture.file.RuntimeFiles;
import dev.runtrail.capture.guard.Rule;
import dev.runtrail.capture.witness.WitnessLink;
import dev.runtrail.log.Act;
import dev.runtrail.log.Carried;
import dev.runtrail.log.HashKey;
import dev.runtrail.log.LogFile;
import dev.runtrail.log.Payloads;
import dev.runtrail.policy.Anchors;
import java.io.File;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** This JVM's run: an open log, and the hooks that feed it. */
record Recording(Recorder recorder, Wiring wiring, String log) {
  private static final String UNSEEN =
      "all that came before, and the files, connections, calls and children that were open by then";

  static Recording start(
      Options options, Instrumentation instrumentation, File agentJar, boolean late)
      throws IOException, ReflectiveOperationException {
    JdkAccess.defineBridge();
    ClassPath.openAll();
    List<Path> jars = late ? ClassPath.searchedJars() : ClassPath.openJars();
    List<Path> classPath = new ArrayList<>(jars);
    classPath.addAll(ClassPath.otherEntries());
    if (options.replay() != null) {
      Containment.enter(options, instrumentation, classPath, late);
    }
    Places places = new Places(options, new RuntimeFiles(classPath));

    Path dir = DiskPaths.ofOption(Home.logDir(options.dir()));
    Path keyFile = RunFiles.keyFile(options, dir);
    String workspace = DiskPaths.text(places.workspace());
    String home = Home.path();
    String policy = options.policy();
    Enforcement enforcement =
        policy == null
            ? null
            : Enforcement.load(policy, options, new Anchors(workspace, home), dir, keyFile);
    HashKey key = RunFiles.key(options, keyFile);
    LogFile log = RunFiles.log(dir);
    List<WitnessLink> witnesses =
        options.hasWitness() ? Witnesses.connect(options, log) : List.of();
    Recorder recorder =
        new Recorder(
            log,
            witnesses,
            key,
            options.continuesOnError(),
            enforcement == null ? null : enforcement.rules());
    try {
      if (options.capturesPayloads()) {
        Bundling.open(recorder, options, log, keyFile);
      }
    } catch (IllegalArgumentException e) {
      discard(log, witnesses, null);
      throw e;
    }
    Store store = recorder.store();
    Wiring wiring = new Wiring(recorder, places, Places.resolve(dir), agentJar, late);
    List<String> names = new ArrayList<>();
    for (Surface surface : wiring.surfaces) {
      names.add(surface.name());
    }
    try {
      recorder.start(
          RunIdentity.describe(
              log.runId(),
              DiskPaths.text(DiskPaths.of(".").normalize()),
              key,
              names,
              options,
              workspace,
              home,
              enforcement == null ? null : enforcement.hash()),
          store == null ? Payloads.NONE : Bundling.first(store, options, wiring.workspace));
    } catch (IOException e) {
      discard(log, witnesses, store);
      throw e;
    }

    if (late) {
      recorder.gap(GapReason.LATE_ATTACH, UNSEEN);
      wiring.nativeCode.reportEarlier();
    } else {
      jars.remove(DiskPaths.of(agentJar.getPath()));
      for (Path jar : jars) {
        wiring.opens.reused(jar);
      }
    }
    if (options.replay() != null) {
      wiring.surfaces.addAll(Containment.surfaces());
    }
    Installer installer = new Installer(instrumentation, recorder, wiring.surfaces);
    installer.install(late);
    String missing = recorder.guard().missingHook();
    if (missing != null) {
      if (late) {
        installer.withdraw();
        discard(log, witnesses, store);
      }
      throw new IllegalStateException(
          "the policy needs the hook " + missing + ", which is missing");
    }
    installer.activate();
    Housekeeper.startBoth(recorder);
    return new Recording(recorder, wiring, DiskPaths.text(log.path()));
  }

  /** Brings the log up to date, and returns its path. */
  String flush() {
    recorder.runGuarded(wiring.workspace::recordAllChanges);
    if (!recorder.reportGaps()) {
      throw new IllegalStateException("Runtrail cannot write its log " + log);
    }
    return log;
  }

  /** Leaves out the files that the host may not read, whose content it could otherwise guess. */
  List<String> foundIn(byte[] body) {
    return recorder.contents().foundIn(body).stream()
        .filter(file -> recorder.guard().foresee(file.as(Act.Kind.READ)) == Rule.Action.ALLOW)
        .map(Carried::path)
        .toList();
  }

  private static void discard(LogFile log, List<WitnessLink> witnesses, @Nullable Store store)
      throws IOException {
    witnesses.forEach(WitnessLink::abandon);
    log.discard();
    if (store != null) {
      store.discard();
    }
  }
}
