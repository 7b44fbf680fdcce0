package dev.runtrail.it.http;

import dev.runtrail.it.harness.Recording;
import dev.runtrail.log.Begin;
import dev.runtrail.log.Event;
import dev.runtrail.log.NetConnect;
import dev.runtrail.log.ProviderRequest;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The exchanges that began in one step of a host, which ends each step by making a file.
 *
 * @param connections those that it made
 * @param finishedInTime whether all were in the log by then
 */
record Step(List<ProviderRequest> exchanges, List<NetConnect> connections, boolean finishedInTime) {
  static Map<String, Step> allIn(Recording recording) {
    Map<String, Step> steps = new LinkedHashMap<>();
    List<Event> events = recording.events();
    int start = 0;
    for (int seq = 0; seq < events.size(); seq++) {
      if (events.get(seq) instanceof Begin begin && begin.op().equals("file_write")) {
        steps.put(Path.of(begin.target()).getFileName().toString(), between(recording, start, seq));
        start = seq;
      }
    }
    return steps;
  }

  private static Step between(Recording recording, int start, int end) {
    List<ProviderRequest> exchanges =
        recording.all(ProviderRequest.class).stream()
            .filter(exchange -> exchange.beginSeq() > start && exchange.beginSeq() < end)
            .sorted(Comparator.comparing(ProviderRequest::beginSeq))
            .toList();
    List<Event> during = recording.events().subList(start, end);
    List<NetConnect> connections =
        during.stream().filter(NetConnect.class::isInstance).map(NetConnect.class::cast).toList();
    return new Step(exchanges, connections, during.containsAll(exchanges));
  }
}
