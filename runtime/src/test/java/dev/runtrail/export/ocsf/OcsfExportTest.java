package dev.runtrail.export.ocsf;

import static dev.runtrail.log.Field.BEGIN_SEQ;
import static dev.runtrail.log.Field.COMMAND;
import static dev.runtrail.log.Field.HOST;
import static dev.runtrail.log.Field.METHOD;
import static dev.runtrail.log.Field.MOVED_TO;
import static dev.runtrail.log.Field.ORIGIN;
import static dev.runtrail.log.Field.OUTCOME;
import static dev.runtrail.log.Field.PATH;
import static dev.runtrail.log.Field.PORT;
import static dev.runtrail.log.JsonTree.at;
import static dev.runtrail.log.SampleEvents.TYPES;
import static dev.runtrail.log.SampleEvents.fields;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runtrail.log.Field;
import dev.runtrail.log.Fields;
import dev.runtrail.log.JsonTree;
import dev.runtrail.log.PolicyViolation;
import dev.runtrail.log.SampleEvents;
import dev.runtrail.log.SampleLog;
import dev.runtrail.log.Sha256;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OcsfExportTest {
  private static final List<Object> ODD_VALUES =
      List.of(
          "",
          "ok",
          "blocked",
          "error",
          "POST",
          "file_write",
          "shell_exec",
          "provider_request",
          "https://[::1]",
          "http://a:99999",
          "1.2.3.4",
          "1.2.3.4.",
          "1.2.3",
          "fe80:0:0:0:0:0:0:1%eth0",
          "hmac:",
          "\033",
          0L,
          443L,
          -1L,
          1L << 40,
          true,
          List.of("a"));

  @Test
  void eachRecordIsOneValidEventWithItsRunSeqAndHash() throws IOException {
    String log = new String(SampleLog.everyType(), UTF_8);
    List<String> lines = log.lines().toList();
    List<Map<String, Object>> events = export(log);
    assertThat(events).hasSameSizeAs(lines);
    for (int seq = 0; seq < lines.size(); seq++) {
      assertThat(JsonTree.map(events.get(seq).get("metadata")))
          .containsEntry("correlation_uid", SampleLog.RUN_ID)
          .containsEntry("sequence", (long) seq)
          .containsEntry("uid", Sha256.of(lines.get(seq)));
      assertThat(events.get(seq)).containsEntry("unmapped", JsonTree.parse(lines.get(seq)));
    }
    assertThat(types(events))
        .isEqualTo(
            "100701 100102 100102 400299 400101 600399 100701 100702 600399 100199 100103 600399 100104 100102 99 100104 200401 100702 99");
    assertThat(at(events, "0.time"))
        .isEqualTo(Instant.parse("2027-01-02T14:30:47.455Z").toEpochMilli());
    assertThat(at(events, "7.process.uid")).isEqualTo(at(events, "6.process.uid"));
    assertThat(at(events, "7.actor.process.pid")).isEqualTo(11125L);
    assertThat(at(events, "10.file_result.hashes.0.value")).asString().startsWith("1150aa25");
    assertThat(at(events, "11.resources.0.name")).isEqualTo("/project/.env");
    assertThat(at(events, "11.severity")).isEqualTo("High");
    assertThat(at(events, "11.message_context.prompt_tokens")).isEqualTo(910L);
    assertThat(at(events, "11.dst_endpoint")).isEqualTo(Map.of("ip", "127.0.0.1", "port", 33939L));
    assertThat(at(events, "13.status")).isEqualTo("Failure");
  }

  @Test
  void refusalsMovesAndPlainRequestsHaveTheirOwnActivities() throws IOException {
    SampleLog log = new SampleLog();
    log.add(
        SampleEvents.write(".env", null, "hmac:ab"), new PolicyViolation("no-keys", "read", "/k"));
    log.append(fields("file_delete", PATH, "/a", MOVED_TO, "/b"));
    log.append(fields("shell_exec", COMMAND, "rm", OUTCOME, "blocked"));
    log.append(fields("shell_exec", COMMAND, "sleep", OUTCOME, "ok", BEGIN_SEQ, 1));
    log.append(fields("net_connect", HOST, "a.example", PORT, 1, OUTCOME, "blocked"));
    log.append(fields("net_connect", HOST, "/run/a.sock", OUTCOME, "error"));
    for (String method : List.of("GET", "PATCH", "PROPFIND")) {
      log.append(fields("provider_request", ORIGIN, "https://a.example", METHOD, method));
    }
    List<Map<String, Object>> events = export(log.end().seal().text());
    assertThat(types(events))
        .isEqualTo(
            "100701 100101 200401 100105 100701 100799 400105 400104 400203 400209 400299 100702 99");
    assertThat(at(events, "1.file.hashes.0.algorithm")).isEqualTo("HMAC-SHA-256");
    assertThat(at(events, "2.finding_info.analytic.name")).isEqualTo("no-keys");
    assertThat(at(events, "4.disposition")).isEqualTo("Blocked");
    assertThat(at(events, "8.dst_endpoint"))
        .isEqualTo(Map.of("hostname", "a.example", "port", 443L));
  }

  @Test
  void aBrokenChainEndsInAFindingAndNoUnverifiedRecordIsExported() throws IOException {
    String log = new SampleLog().add(SampleLog.read("a"), SampleLog.read("b")).end().seal().text();
    List<Map<String, Object>> events = export(log.replace("/project/b", "/project/forged"));
    assertThat(types(events)).isEqualTo("100701 100102 200401");
    assertThat(events.toString()).doesNotContain("forged");
    assertThat(at(events, "2.severity")).isEqualTo("Critical");
    assertThat(at(events, "2.finding_info.desc")).asString().endsWith("left out: 3");
  }

  @Test
  void aLogWithNoSealEndsInAFindingEvenIfItIsEmpty() throws IOException {
    assertThat(at(export(new SampleLog().text()), "1.finding_info.types.0"))
        .isEqualTo("chain_incomplete");
    assertThat(types(export(""))).isEqualTo("200401");
  }

  @Test
  void anotherToolsLogGivesValidEvents() throws IOException {
    assertThat(export(SampleLog.dvalinCode())).hasSize(29);
  }

  @Property(seed = "1", tries = 60)
  void recordsWithAnyValuesGiveValidEvents(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    SampleLog log = new SampleLog();
    for (String type : TYPES) {
      Fields fields = Fields.ofType(type);
      for (Field field : EnumSet.complementOf(EnumSet.of(Field.TYPE))) {
        if (random.nextInt(4) > 0) {
          fields.put(field, ODD_VALUES.get(random.nextInt(ODD_VALUES.size())));
        }
      }
      log.append(fields);
    }
    assertThat(export(log.end().seal().text())).hasSize(TYPES.size() + 3);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "direction_id":2 | "direction_id":7         | direction_id is not in its enum
          "direction_id":2 | "direction":"Outbound"   | direction_id is missing
          "direction_id":2 | "direction_id":2,"a":1   | connection_info.a is unknown
          "port":33939}    | "port":65536}            | port has the wrong type
          "ip":"127.0.0.1" | "ip":"localhost"         | ip has the wrong type
          "ip":"127.0.0.1" | "zone":"a"               | breaks at_least_one
          "Success"        | "Failure"                | disagrees with its caption
          ["host"]         | []                       | device is unknown
          """)
  void theSchemaCheckCanFail(String good, String bad, String fault, @TempDir Path dir)
      throws IOException {
    String connection = lines(Files.write(dir.resolve("log"), SampleLog.everyType())).get(4);
    assertThat(Schema.faults(JsonTree.parse(connection.replace(good, bad))).toString())
        .contains(fault);
  }

  private static String types(List<Map<String, Object>> events) {
    return String.join(" ", events.stream().map(event -> "" + event.get("type_uid")).toList());
  }

  private static List<Map<String, Object>> export(String text) throws IOException {
    Path log = Files.createTempFile("ocsf", ".jsonl");
    try {
      return export(Files.writeString(log, text));
    } finally {
      Files.delete(log);
    }
  }

  private static List<Map<String, Object>> export(Path log) throws IOException {
    List<Map<String, Object>> events = lines(log).stream().map(JsonTree::parse).toList();
    assertThat(events).allSatisfy(event -> assertThat(Schema.faults(event)).isEmpty());
    return events;
  }

  private static List<String> lines(Path log) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    new OcsfExport("id", "laptop", out).write(log);
    return out.toString(UTF_8).lines().toList();
  }
}
