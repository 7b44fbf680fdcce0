package dev.runtrail.agent.hook;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.ArgumentMatchers.startsWith;
import static org.mockito.Mockito.RETURNS_DEEP_STUBS;
import static org.mockito.Mockito.doThrow;
import static org.mockito.Mockito.eq;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.verifyNoInteractions;
import static org.mockito.Mockito.when;

import dev.runtrail.capture.GapReason;
import dev.runtrail.capture.Recorder;
import java.io.File;
import java.io.InputStream;
import java.lang.instrument.Instrumentation;
import java.util.List;
import java.util.function.Supplier;
import net.bytebuddy.jar.asm.Opcodes;
import org.junit.jupiter.api.Test;

class InstallerTest {
  private static final String FILE = "java.io.File";

  private final Recorder recorder = mock(RETURNS_DEEP_STUBS);
  private final Instrumentation instrumentation = mock();

  @Test
  void aMethodThatIsGoneIsAGap() throws Exception {
    assertThat(transformFile(Hook.on(FILE, "erase()", call -> {}))).isNull();

    verify(recorder).gap(GapReason.HOOK_MISSING, "java.io.File.erase");
  }

  @Test
  void oneMatchingSignatureIsEnough() throws Exception {
    assertThat(transformFile(Hook.on(FILE, "erase()", call -> {}).or("delete()"))).isNotEmpty();

    verifyNoInteractions(recorder);
  }

  @Test
  void aCallThatTheMethodNoLongerMakesIsAGap() throws Exception {
    Hook hook = Hook.on(FILE, "getAbsoluteFile()", call -> {});
    assertThat(transformFile(hook.after("java.io.File.getAbsolutePath"))).isNotEmpty();
    verifyNoInteractions(recorder);

    assertThat(transformFile(hook.after("java.io.File.getName"))).isNull();
    verify(recorder)
        .gap(GapReason.HOOK_MISSING, "java.io.File.getAbsoluteFile calling java.io.File.getName");
  }

  @Test
  void aClassThatIsGoneIsAGap() throws Exception {
    when(instrumentation.getAllLoadedClasses()).thenReturn(new Class<?>[0]);

    installer(Hook.on("java.io.Gone", "open()", call -> {})).install(false);

    verify(recorder).gap(GapReason.HOOK_MISSING, "java.io.Gone.open");
  }

  @Test
  void aClassThatCannotBeWovenIsAGap() throws Exception {
    installer(Hook.on(FILE, "delete()", call -> {}))
        .transform(File.class.getModule(), null, "java/io/File", null, null, new byte[3]);

    verify(recorder).gap(eq(GapReason.HOOK_MISSING), startsWith("java/io/File: "));
  }

  @Test
  void aClassFromBeforeStackMapFramesIsWoven() throws Exception {
    byte[] classFile = File.class.getResourceAsStream("File.class").readAllBytes();
    classFile[7] = Opcodes.V1_5;
    Installer installer = installer(Hook.on(FILE, "delete()", call -> {}));

    assertThat(
            installer.transform(
                File.class.getModule(), null, "java/io/File", null, null, classFile))
        .isNotEmpty();
    verifyNoInteractions(recorder);
  }

  @Test
  void aClassThatTheJvmRefusesIsAGap() throws Exception {
    when(instrumentation.getAllLoadedClasses()).thenReturn(new Class<?>[] {File.class});
    doThrow(new VerifyError()).when(instrumentation).retransformClasses(any(Class[].class));

    installer(Hook.on(FILE, "delete()", call -> {})).install(false);

    verify(recorder).gap(GapReason.HOOK_MISSING, "java.io.File: java.lang.VerifyError");
  }

  @Test
  void aTableOnDemandIsBuiltOnceAndOnlyForItsOwnClasses() throws Exception {
    Supplier<List<Hook>> table = mock();
    when(table.get()).thenReturn(List.of(Hook.on(FILE, "delete()", call -> {})));
    Surface surface = Surface.onDemand("test", "java.io.Anchor", "java.io.", table);
    Installer installer = new Installer(instrumentation, recorder, List.of(surface));

    installer.transform(File.class.getModule(), null, "java/nio/Other", null, null, new byte[0]);
    verifyNoInteractions(table);
    assertThat(transformFile(installer)).isNotEmpty();
    assertThat(transformFile(installer)).isNotEmpty();
    verify(table).get();
  }

  private byte[] transformFile(Hook hook) throws Exception {
    return transformFile(installer(hook));
  }

  private static byte[] transformFile(Installer installer) throws Exception {
    try (InputStream file = File.class.getResourceAsStream("File.class")) {
      return installer.transform(
          File.class.getModule(), null, "java/io/File", null, null, file.readAllBytes());
    }
  }

  private Installer installer(Hook hook) {
    return new Installer(instrumentation, recorder, List.of(Surface.inEveryJvm("test", hook)));
  }
}
