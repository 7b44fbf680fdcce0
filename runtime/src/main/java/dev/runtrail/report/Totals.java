package dev.runtrail.report;

import dev.runtrail.log.Approval;
import dev.runtrail.log.Begin;
import dev.runtrail.log.Chain;
import dev.runtrail.log.ChildRun;
import dev.runtrail.log.Event;
import dev.runtrail.log.Field;
import dev.runtrail.log.FileDelete;
import dev.runtrail.log.FileError;
import dev.runtrail.log.FileRead;
import dev.runtrail.log.FileWrite;
import dev.runtrail.log.Gap;
import dev.runtrail.log.NetConnect;
import dev.runtrail.log.PolicyViolation;
import dev.runtrail.log.ProviderRequest;
import dev.runtrail.log.RunEnd;
import dev.runtrail.log.RunStart;
import dev.runtrail.log.ShellExec;
import dev.runtrail.log.ToolCall;
import dev.runtrail.log.WorkspaceChange;
import dev.runtrail.verify.Entry;
import java.util.List;

/** Adds each record to the totals of its topic. */
final class Totals {
  final Outline outline = new Outline();
  final Gaps gaps;
  final Changes changes;
  final ChildChanges childChanges;
  final Reads reads;
  final SentFiles toModels;
  final SentFiles elsewhere;
  final Attempts failures;
  final Commands commands;
  final Network network;
  final Models models;
  final Tools tools;
  final Rulings rulings;
  final Unfinished unfinished;
  final Tally unknown;

  private final Places places;

  Totals(Places places, Room room) {
    this.places = places;
    gaps = new Gaps(room);
    changes = new Changes(places, room);
    childChanges = new ChildChanges(places, room);
    reads = new Reads(places, room);
    toModels = new SentFiles(places, room, true);
    elsewhere = new SentFiles(places, room, false);
    failures = new Attempts(places, room);
    commands = new Commands(places, room);
    network = new Network(room);
    models = new Models(room);
    tools = new Tools(room);
    rulings = new Rulings(room);
    unfinished = new Unfinished(places, room);
    unknown = new Tally(room);
  }

  void add(Entry entry) {
    outline.see(entry);
    Event event = entry.event();
    if (event instanceof Event.Finishing finishing) {
      unfinished.finish(finishing.beginSeq());
    }
    if (event instanceof FileRead read) {
      reads.add(read);
    } else if (event instanceof Begin begin) {
      unfinished.begin(entry.seq(), begin);
      network.connections.add(begin);
    } else if (event instanceof FileWrite write) {
      changes.add(write);
    } else if (event instanceof FileDelete delete) {
      changes.add(delete);
    } else if (event instanceof WorkspaceChange change) {
      childChanges.add(change);
    } else if (event instanceof FileError error) {
      failures.add(error.op(), error.file(), null, error.error());
    } else if (event instanceof ShellExec exec) {
      commands.add(exec);
    } else if (event instanceof ProviderRequest exchange) {
      network.add(exchange);
      models.add(exchange);
      (exchange.provider().equals(ProviderRequest.UNKNOWN) ? elsewhere : toModels)
          .add(entry.seq(), exchange);
    } else if (event instanceof NetConnect connection) {
      network.connections.add(connection);
    } else if (event instanceof ToolCall call) {
      tools.add(call);
    } else if (event instanceof Approval approval) {
      if (!rulings.take(approval)) {
        tools.add(approval);
      }
    } else if (event instanceof PolicyViolation violation) {
      rulings.add(violation);
    } else if (event instanceof Gap gap) {
      gaps.add(gap);
    } else if (event instanceof RunStart start) {
      places.startIn(start.cwd());
      outline.start = outline.start == null ? start : outline.start;
    } else if (event instanceof RunEnd end) {
      outline.end = end;
    } else if (!(event instanceof ChildRun)
        && !Chain.SEAL.equals(entry.fields().text(Field.TYPE))) {
      unfinished.finish(entry.fields().number(Field.BEGIN_SEQ));
      unknown.add(List.of(entry.fields().textOrEmpty(Field.TYPE)));
    }
  }
}
