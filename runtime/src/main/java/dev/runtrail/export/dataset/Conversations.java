package dev.runtrail.export.dataset;

import dev.runtrail.log.Recent;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Follows any number of conversations at once, and has each turn written when its results come. */
final class Conversations {
  /** Of the turns that wait for results, and of those that a request can go on from. */
  static final int MOST = 10_000;

  private final Bodies bodies;
  private final ToolRecords records = new ToolRecords();
  private final Steps steps;
  private final Deque<Turn> waiting = new ArrayDeque<>();

  /** By the mark of the whole history, and by the id under which the provider keeps it. */
  private final Map<Long, Turn> byHistory = new Recent<>(2 * MOST);

  /** By the last item and the reply's text, which are left when a host drops older messages. */
  private final Map<Long, Turn> byEnding = new Recent<>(MOST);

  private long unread;

  /** An earlier turn, and how many items of a history come before its reply. */
  private record Link(Turn turn, int place) {}

  Conversations(Bodies bodies, StepLines lines) {
    this.bodies = bodies;
    this.steps = new Steps(bodies, lines, records);
  }

  void add(Exchange exchange) throws IOException {
    Prompt prompt = bodies.prompt(exchange);
    History history = new History(prompt);
    Reply reply = bodies.reply(exchange);
    Link link = link(history);
    boolean isRepeat =
        link != null && link.place == history.size() && link.turn.mark == history.mark();
    Turn.Written base = link == null ? null : isRepeat ? link.turn.base : link.turn.latest();
    boolean isRetry =
        link != null && isRepeat && link.turn.wasCut && link.turn.hasRequestOf(exchange);
    Claim claim = isRetry ? null : claim(history, link == null ? 0 : link.place);
    if (!reply.isFinished() && reply.calls().isEmpty()) {
      unread += reply.items().isEmpty() && exchange.toolCalls() > 0 ? 1 : 0;
      if (claim != null) {
        claim.turn().answeredInVain = exchange;
      }
      return;
    } else if (link != null && isRetry) {
      link.turn.isSuperseded = true;
    }
    Turn turn = new Turn(exchange, history, reply, claim == null ? base : settle(claim, reply));
    remember(turn, reply);
    boolean lacksCalls = !turn.wasCut && turn.calls.size() < exchange.toolCalls();
    unread += lacksCalls || prompt.equals(Prompt.EMPTY) ? 1 : 0;
    await(turn, reply);
  }

  void add(ToolRecord record) throws IOException {
    records.add(record);
    ToolRecord oldest = records.surplus();
    if (oldest != null) {
      // A turn that is still waiting may be a subagent's parent, so only the record's own goes.
      List<Turn> owners = waiting.stream().filter(turn -> turn.mayOwn(oldest)).limit(1).toList();
      waiting.removeAll(owners);
      giveUp(owners);
      steps.writeRecords(oldest.seq());
    }
  }

  void end() throws IOException {
    giveUp(List.copyOf(waiting));
    steps.writeRecords(Long.MAX_VALUE);
  }

  /** How many model calls had a request, or tool calls that the log names, that made no sense. */
  long unread() {
    return unread;
  }

  private void await(Turn turn, Reply reply) throws IOException {
    if (Answer.in(reply.items()).size() < turn.calls.size()) {
      waiting.add(turn);
    } else if (!turn.calls.isEmpty()) {
      steps.write(turn, List.of(), ""); // The provider ran them all itself.
    }
    if (waiting.size() > MOST) {
      giveUp(List.of(waiting.remove()));
    }
  }

  private void giveUp(List<Turn> turns) throws IOException {
    List<Turn> unanswered = new ArrayList<>();
    for (Turn turn : turns) {
      Exchange failed = turn.answeredInVain;
      Claim claim =
          failed == null ? null : Claim.of(turn, new History(bodies.prompt(failed)), true);
      if (claim == null) {
        unanswered.add(turn);
      } else {
        steps.write(turn, claim.answers(), "");
      }
    }
    steps.writeUnanswered(unanswered);
  }

  private @Nullable Link link(History history) {
    for (int place = history.size(); place >= 0; place--) {
      Turn turn = byHistory.get(history.mark(place));
      // Two conversations may open alike, but only one that goes on has the model's reply next.
      boolean isNext =
          place == history.size()
              || place == 0
              || history.items.get(place).role().equals(Item.ASSISTANT);
      if (turn == null || !isNext) {
        turn = byEnding.get(History.join(history.digestAt(place - 1), history.digestAt(place)));
      }
      if (turn != null) {
        return new Link(turn, place);
      }
    }
    return null;
  }

  private @Nullable Claim claim(History history, int known) {
    if (history.answers.isEmpty()) {
      return null;
    }
    boolean areNew = history.answers.get(history.answers.size() - 1).place() >= known;
    Claim best = null;
    for (Turn turn : waiting) {
      Claim claim = Claim.of(turn, history, areNew);
      if (claim != null && (best == null || Claim.WEAKEST_FIRST.compare(claim, best) > 0)) {
        best = claim;
      }
    }
    return best;
  }

  private Turn.@Nullable Written settle(Claim claim, Reply next) throws IOException {
    Turn turn = claim.turn();
    waiting.removeLastOccurrence(turn);
    for (Turn other : waiting) {
      // It may yet prove to be a conversation of its own that has gone the same way so far.
      other.isSuperseded |=
          other.mark == turn.mark
              && other.hasRequestOf(turn.exchange)
              && other.calls.equals(turn.calls);
    }
    return steps.write(turn, claim.answers(), next.calls().isEmpty() ? next.text() : "");
  }

  private void remember(Turn turn, Reply reply) {
    if (turn.length > 0) {
      byHistory.put(turn.mark, turn);
    }
    if (!reply.id().isEmpty()) {
      byHistory.put(History.startingAfter(reply.id()), turn);
    }
    List<Item> words = Item.ofType(Item.Type.TEXT, reply.items());
    if (turn.calls.isEmpty() && !words.isEmpty()) {
      byEnding.put(History.join(turn.lastItem, words.get(0).digest()), turn);
    }
  }
}
