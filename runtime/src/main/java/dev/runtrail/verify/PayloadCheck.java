package dev.runtrail.verify;

import dev.runtrail.log.Field;
import dev.runtrail.log.Role;
import dev.runtrail.log.RunStart;
import dev.runtrail.verify.Verdict.Kind;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Extends a chain's verdict to the payloads that its records name. They are checked after the last
 * record, since any of them may be replaced until then. A log that is no bundle's keeps its
 * verdict.
 */
public final class PayloadCheck implements Consumer<Entry> {
  /** The first record that names a payload. */
  private record Mention(long seq, String role) {}

  final Replacements replacements = new Replacements();

  private final Path log;
  private final Map<String, Mention> mentions = new LinkedHashMap<>();
  private boolean isBundle;
  private String runId = "";

  public PayloadCheck(Path log) {
    this.log = log;
  }

  /** As {@link Verifier#read}, with the payloads. */
  public static Verdict read(Path log, Consumer<Entry> reader) throws IOException {
    PayloadCheck payloads = new PayloadCheck(log);
    return payloads.judge(Verifier.read(log, payloads.andThen(reader)));
  }

  @Override
  public void accept(Entry entry) {
    if (entry.trusted() && entry.seq() == 0 && entry.event() instanceof RunStart start) {
      isBundle = start.isBundle();
      runId = Objects.requireNonNullElse(start.runId(), "");
    }
    if (isBundle && entry.trusted() && entry.fields().has(Field.PAYLOADS)) {
      replacements.see(entry);
      entry
          .payloads()
          .byRole()
          .forEach(
              (role, name) -> mentions.putIfAbsent(name, new Mention(entry.seq(), known(role))));
    }
  }

  /** Reads the payloads on all cores. */
  public Verdict judge(Verdict chain) throws IOException {
    BundleFolder folder = folder();
    if (!isBundle || chain.kind() == Kind.BROKEN || folder == null) {
      return judgeQuickly(chain);
    }
    Set<String> good = new HashSet<>();
    mentions.keySet().forEach(named -> good.add(replacements.latest(named)));
    good.parallelStream().filter(name -> !folder.isSound(name)).toList().forEach(good::remove);
    // What is not good gets a second look, in the order of the log.
    for (Map.Entry<String, Mention> mention : mentions.entrySet()) {
      String fault = fault(folder, mention.getKey(), good, chain.kind() == Kind.INCOMPLETE);
      if (fault != null) {
        Mention first = mention.getValue();
        return new Verdict(Kind.BROKEN, first.seq, null, "its " + first.role + "payload " + fault);
      }
    }
    String verb = good.size() == 1 ? " payload matches" : " payloads match";
    return adding(chain.kind(), chain, "the bundle's " + good.size() + verb);
  }

  /** Reads no payload, and so finds only a bundle that is not there at all. */
  public Verdict judgeQuickly(Verdict chain) throws IOException {
    return isBundle && chain.kind() != Kind.BROKEN && folder() == null
        ? adding(
            Kind.INCOMPLETE,
            chain,
            (chain.kind() == Kind.INTACT ? "the log is whole, but " : "")
                + "its bundle is not beside it, so no payload was checked")
        : chain;
  }

  /** For a reader who expects the log alone. */
  public Verdict passOver(Verdict chain) {
    return isBundle && chain.kind() != Kind.BROKEN
        ? adding(chain.kind(), chain, "its bundle was not checked")
        : chain;
  }

  @Nullable BundleFolder folder() throws IOException {
    BundleFolder folder = isBundle ? BundleFolder.beside(log, runId) : null;
    return folder != null && folder.exists() ? folder : null;
  }

  /** A live run may have replaced the payload since its log was read. */
  private @Nullable String fault(
      BundleFolder folder, String named, Set<String> good, boolean mayBeLive) throws IOException {
    String name = replacements.latest(named);
    String fault = good.contains(name) ? null : folder.fault(name);
    while (fault != null && mayBeLive) {
      var unused = Verifier.read(log, replacements::see);
      if (replacements.latest(named).equals(name)) {
        break;
      }
      name = replacements.latest(named);
      fault = folder.fault(name);
    }
    if (fault == null) {
      good.add(name);
    }
    return fault == null || name.equals(named)
        ? fault
        : fault + " (it replaced a less redacted one)";
  }

  /** A verdict never quotes the log. */
  private static String known(String role) {
    for (Role known : Role.values()) {
      if (known.key().equals(role)) {
        return known.key() + " ";
      }
    }
    return "";
  }

  private static Verdict adding(Kind kind, Verdict chain, String remark) {
    String reason = chain.reason() == null ? remark : chain.reason() + "; " + remark;
    return new Verdict(kind, chain.records(), chain.head(), reason);
  }
}
