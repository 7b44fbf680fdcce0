package dev.runtrail.export.ocsf;

import dev.runtrail.log.JsonObject;
import dev.runtrail.log.Outcome;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An event with the attributes of its class, to which {@link OcsfExport} adds the common ones. */
final class Draft {
  record Severity(JsonObject json) {
    static final Severity INFORMATIONAL = new Severity(1, "Informational");
    static final Severity MEDIUM = new Severity(3, "Medium");
    static final Severity HIGH = new Severity(4, "High");
    static final Severity CRITICAL = new Severity(5, "Critical");

    private Severity(int id, String caption) {
      this(new JsonObject().put("severity_id", id).put("severity", caption));
    }
  }

  static final List<String> USUAL_PROFILES = List.of("host");

  private static final JsonObject SUCCESS = status(1, "Success");
  private static final JsonObject FAILURE = status(2, "Failure");
  private static final JsonObject UNKNOWN = status(0, "Unknown");

  final JsonObject activity;
  final JsonObject json = new JsonObject();

  List<String> profiles = USUAL_PROFILES;
  Severity severity = Severity.INFORMATIONAL;

  /** Null stands for the recorded JVM. */
  @Nullable JsonObject actor;

  Draft(JsonObject activity) {
    this.activity = activity;
  }

  Draft put(String key, @Nullable Object value) {
    json.put(key, value);
    return this;
  }

  Draft with(Severity level) {
    severity = level;
    return this;
  }

  Draft inProfile(String profile) {
    profiles = Stream.concat(profiles.stream(), Stream.of(profile)).toList();
    return this;
  }

  Draft by(@Nullable JsonObject other) {
    actor = other;
    return this;
  }

  Draft succeeded(boolean isSuccess) {
    json.putAll(isSuccess ? SUCCESS : FAILURE);
    return this;
  }

  /** For a {@code begin}: the event that finishes it has the status. */
  Draft pending() {
    json.putAll(UNKNOWN);
    return this;
  }

  /** Another tool's record may have no outcome. */
  Draft outcome(@Nullable String outcome) {
    succeeded(outcome == null || outcome.equals(Outcome.OK));
    return Outcome.BLOCKED.equals(outcome) ? blocked() : this;
  }

  Draft blocked() {
    return inProfile("security_control")
        .put("action_id", 2)
        .put("action", "Denied")
        .put("disposition_id", 2)
        .put("disposition", "Blocked");
  }

  /** Null unless it fits the schema's integer. The record itself keeps any other value. */
  static @Nullable Long integer(@Nullable Long number) {
    return number != null && number == number.intValue() ? number : null;
  }

  static JsonObject named(String name) {
    return new JsonObject().put("name", name);
  }

  private static JsonObject status(int id, String caption) {
    return new JsonObject().put("status_id", id).put("status", caption);
  }

  static String lastName(String path) {
    String name = path.substring(path.lastIndexOf('/') + 1);
    return name.isEmpty() ? path : name;
  }
}
