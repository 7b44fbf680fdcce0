package dev.runtrail.export.awp;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.runtrail.log.Field;
import dev.runtrail.log.Fields;
import dev.runtrail.log.FileWrite;
import dev.runtrail.log.Role;
import dev.runtrail.log.Sha256;
import dev.runtrail.verify.Awp;
import dev.runtrail.verify.Bundle;
import dev.runtrail.verify.Entry;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes a record's payloads: whole where a bundle has them, and otherwise by their hashes. */
final class Frames {
  /** Every frame is flagged as a keyframe. */
  private static final String HEAD = "'channel':$,'channel_id':$,'seq':$,'ts_mono_ns':$,'flags':1";

  private static final Form COMMAND =
      Form.envelope(AwpLog.AGENT, "frame", "'method':'cmd.frame'," + HEAD);
  private static final Form OBSERVATION =
      Form.envelope(AwpLog.WORLD, "frame", "'method':'obs.frame'," + HEAD);
  private static final Form ACTION = new Form(",'action_id':$");
  private static final Form PLAIN_HASH = new Form(",'payload_sha256':$");
  private static final Form KEYED_HASH =
      new Form(",'payload_sha256':null,'x-runtrail.keyed_hash':$");
  private static final Form CONTENT = new Form(",'payload_b64':$");
  private static final Pattern ARGUMENTS_HASH = Pattern.compile("\"sha256\":\"([^\"]+)\"");

  /** A channel's id is its place here. The first takes the roles of later releases. */
  private static final List<String> CHANNELS =
      Stream.concat(Stream.of("other"), Arrays.stream(Role.values()).map(Role::key)).toList();

  private static final Set<String> SENT_BY_AGENT =
      Set.copyOf(
          Stream.of(
                  Role.APPENDED,
                  Role.ARGUMENTS,
                  Role.COMMAND,
                  Role.REQUEST,
                  Role.REQUEST_HEAD,
                  Role.STDIN)
              .map(Role::key)
              .toList());

  private static final List<Map.Entry<Field, Role>> HASHES =
      List.of(
          Map.entry(Field.SHA256, Role.CONTENT),
          Map.entry(Field.AFTER_HASH, Role.CONTENT),
          Map.entry(Field.BEFORE_HASH, Role.BEFORE),
          Map.entry(Field.INPUT_HASH, Role.COMMAND),
          Map.entry(Field.REQUEST_HASH, Role.REQUEST),
          Map.entry(Field.RESPONSE_HASH, Role.RESPONSE));

  private record Payload(String hash, boolean isStored) {}

  private final AwpLog log;
  private final Bundle bundle;
  private final long[] counts = new long[CHANNELS.size()];

  Frames(AwpLog log, Bundle bundle) {
    this.log = log;
    this.bundle = bundle;
  }

  static void listChannels(JsonGenerator json) throws IOException {
    json.writeStartArray();
    for (String channel : CHANNELS) {
      json.writeStartObject();
      json.writeStringField("channel", channel);
      json.writeNumberField(Awp.CHANNEL, CHANNELS.indexOf(channel));
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  /** A {@code begin} leaves its hashes to the record that finishes it, which repeats them. */
  void write(Entry entry, boolean withHashes, @Nullable String actionId) throws IOException {
    SortedMap<String, Payload> payloads = withHashes ? hashes(entry.fields()) : new TreeMap<>();
    if (bundle.exists()) {
      entry
          .payloads()
          .byRole()
          .forEach((role, name) -> payloads.put(role, new Payload(bundle.latest(name), true)));
    }
    boolean isWrite = FileWrite.TYPE.equals(entry.fields().text(Field.TYPE));
    for (Map.Entry<String, Payload> payload : payloads.entrySet()) {
      String role = payload.getKey();
      boolean isSent = SENT_BY_AGENT.contains(role) || (isWrite && role.equals(Role.CONTENT.key()));
      frame(isSent ? COMMAND : OBSERVATION, role, actionId, payload.getValue());
    }
  }

  private static SortedMap<String, Payload> hashes(Fields fields) {
    SortedMap<String, Payload> hashes = new TreeMap<>();
    for (Map.Entry<Field, Role> source : HASHES) {
      String hash = fields.text(source.getKey());
      if (hash != null) {
        hashes.put(source.getValue().key(), new Payload(hash, false));
      }
    }
    String summary = fields.text(Field.ARGS_SUMMARY);
    Matcher arguments = summary == null ? null : ARGUMENTS_HASH.matcher(summary);
    if (arguments != null && arguments.find()) {
      hashes.put(Role.ARGUMENTS.key(), new Payload(arguments.group(1), false));
    }
    return hashes;
  }

  private void frame(Form form, String role, @Nullable String actionId, Payload payload)
      throws IOException {
    int channel = Math.max(CHANNELS.indexOf(role), 0);
    log.add(form, log.time(), role, (long) channel, ++counts[channel], log.time());
    if (actionId != null) {
      log.add(ACTION, actionId);
    }
    if (Sha256.isHash(payload.hash)) {
      log.add(PLAIN_HASH, new AwpLog.Hex(payload.hash));
    } else {
      log.add(KEYED_HASH, payload.hash);
    }
    if (payload.isStored) {
      try (InputStream bytes = bundle.open(payload.hash)) {
        log.add(CONTENT, (AwpLog.Value) json -> json.writeBinary(bytes, -1));
      }
    }
    log.end();
  }
}
