package dev.runtrail.bench;

import dev.runtrail.bench.Evidence.Expected;
import dev.runtrail.bench.host.Text;
import dev.runtrail.it.http.Library;
import dev.runtrail.it.http.host.TimedHost;
import dev.runtrail.it.http.host.TimedHost.Chat;
import java.nio.file.Files;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Times a call through each HTTP client of the contract test. */
record Clients(Selection selection, ModelEndpoint endpoint) {
  static final List<String> ROWS = Stream.of(Library.values()).map(Clients::id).toList();

  private static final int SOURCES = 128;

  List<Row> measure() throws Exception {
    Table table = new Table(selection);
    for (Library library : Library.values()) {
      table.add(id(library), SOURCES, (scratch, id, sources) -> measure(scratch, library));
    }
    return table.rows();
  }

  private List<Row> measure(Scratch scratch, Library library) throws Exception {
    for (int i = 0; i < SOURCES; i++) {
      Files.writeString(scratch.place("sources/" + i + ".java"), Text.of(i, 8 * Text.KB));
    }
    scratch.settle();
    int calls = Stream.of(Chat.values()).mapToInt(chat -> chat.times).sum();
    Rounds.Trial<Tool> trial =
        Rounds.checked(
            scratch,
            List.of(new Expected("provider_request", "", calls)),
            fork -> {
              fork.java(
                  Fork.classPath(List.of(library.classPath())),
                  TimedHost.class.getName(),
                  library.driver.getName(),
                  endpoint.url(),
                  endpoint.streamUrl());
              return fork.figures();
            });
    return Rounds.fill(
        selection.roundsOr(1),
        Stream.of(Chat.values()).map(chat -> new Row(id(library), chat.title)).toList(),
        selection.tools(id(library)),
        trial);
  }

  private static String id(Library library) {
    return "clients-" + library.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
