package dev.runtrail.cli;

import com.sun.tools.attach.AgentInitializationException;
import com.sun.tools.attach.AgentLoadException;
import com.sun.tools.attach.AttachNotSupportedException;
import com.sun.tools.attach.VirtualMachine;
import dev.runtrail.capture.OptionText;
import dev.runtrail.capture.Options;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;

/**
 * Loads the agent into a JVM. No other class needs {@code jdk.attach}, which a runtime may lack.
 */
final class AttachRequest {
  private static final int OLDEST_CLASS_VERSION = 61;

  private AttachRequest() {}

  /** Returns the log's path. The file in which the two sides talk is the agent's Agentmain's. */
  static String send(AttachTarget target, Path jar, Options options) throws IOException {
    ToolOptions.requireLoadable(jar);
    Path request = Files.createTempFile(AttachTarget.TMP, ".runtrail-attach-", "");
    request.toFile().deleteOnExit();
    try (RandomAccessFile file = new RandomAccessFile(request.toFile(), "rw")) {
      file.writeUTF(OptionText.of(options));
      load(target, jar, request);
      if (file.getFilePointer() == file.length()) {
        throw target.refusal("the agent did not start, and that JVM's stderr says why");
      }
      boolean records = file.readBoolean();
      String answer = file.readUTF();
      if (!records) {
        throw target.refusal(answer);
      }
      return answer;
    }
  }

  private static void load(AttachTarget target, Path jar, Path request) {
    try {
      VirtualMachine jvm = VirtualMachine.attach(Integer.toString(target.pid));
      try {
        requireFit(target, jar, jvm.getSystemProperties());
        jvm.loadAgent(jar.toString(), request.toString());
      } finally {
        jvm.detach();
      }
    } catch (AttachNotSupportedException
        | AgentLoadException
        | AgentInitializationException
        | IOException e) {
      throw explain(target, jar, Failure.describe(e).strip());
    }
  }

  /** Asked first, since a JVM that fails to load an agent complains on its own stderr. */
  private static void requireFit(AttachTarget target, Path jar, Properties system) {
    if (Double.parseDouble(system.getProperty("java.class.version", "0")) < OLDEST_CLASS_VERSION) {
      throw target.refusal(AttachTarget.TOO_OLD);
    }
    Charset names = Charset.forName(system.getProperty("sun.jnu.encoding", "UTF-8"));
    if (!names.newEncoder().canEncode(jar.toString())) {
      throw target.refusal(
          "its locale cannot spell " + jar + "; use a copy of the jar whose path is ASCII");
    }
  }

  private static Failure explain(AttachTarget target, Path jar, String words) {
    if (words.contains("does not support the attach mechanism")) {
      return target.disabled();
    }
    String advice;
    if (words.contains("EnableDynamicAgentLoading")) {
      advice =
          "it takes no agent once it runs; restart it with -XX:+EnableDynamicAgentLoading, or under runtrail run";
    } else if (words.contains("instrument")) {
      advice = "its Java lacks the module java.instrument; add that with jlink, or use a full JDK";
    } else if (words.contains("JAR not found")) {
      advice = "it cannot read " + jar + "; use a copy of the jar that it can";
    } else {
      advice = words + "; if it is still running, restart it under runtrail run";
    }
    return target.refusal(advice);
  }
}
