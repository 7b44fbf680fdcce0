package dev.runtrail.export.dataset;

import static dev.runtrail.export.dataset.Datasets.gists;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runtrail.TempDirForEachTry;
import dev.runtrail.export.SampleBundle;
import dev.runtrail.log.Fields;
import dev.runtrail.log.Payloads;
import dev.runtrail.log.ToolCall;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.lifecycle.AddLifecycleHook;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@AddLifecycleHook(TempDirForEachTry.class)
class ConversationsTest {
  private static final String BUSY = "{'error':{'message':'busy'}}";

  @TempDir Path dir;
  private final Chat chat = new Chat("Go");
  private SampleBundle bundle;

  @BeforeEach
  void startRun() throws IOException {
    bundle = new SampleBundle(dir);
  }

  @Test
  void failedRequestsAddNoStepAndLoseNoAnswer() throws IOException {
    bundle.call("openai", chat.request(), BUSY);
    chat.isAsked(bundle, "c", "ls", 1).answers("c", "files");
    bundle.call("openai", chat.request(), BUSY).call("openai", chat.request(), "");
    chat.isTold(bundle, "Done");

    assertThat(Datasets.steps(bundle))
        .map(step -> Datasets.gist(step) + " " + step.get("outcome").text("answer"))
        .containsExactly("ls {'n':1} ok files Done");
  }

  @Test
  void aResultCountsThoughItsRequestNeverGotThrough() throws IOException {
    chat.isAsked(bundle, "c", "ls", 1).answers("c", "files");

    assertThat(gists(bundle.call("openai", chat.request(), BUSY)))
        .containsExactly("ls {'n':1} ok files");
  }

  @Test
  void aRetryReplacesAReplyThatBrokeOffOrThatItRepeats() throws IOException {
    chat.isAsked(bundle, "c", "ls", 1).answers("c", "first");
    bundle.call(
        "openai",
        chat.request(),
        Datasets.events("{'choices':[{'delta':" + Chat.calling("x", "ls", 1) + "}]}"));
    bundle.call("openai", chat.request(), Chat.reply(Chat.calling("c", "ls", 1)));
    chat.isAsked(bundle, "c", "ls", 1).answers("c", "second").isTold(bundle, "Done");

    assertThat(gists(bundle)).containsExactly("ls {'n':1} ok first", "ls {'n':1} ok second");
  }

  @Test
  void aWholeReplyThatTheHostDiscardsIsATrajectoryOfItsOwn() throws IOException {
    chat.isAsked(bundle, "a", "ls", 1).answers("a", "files");
    bundle.call("openai", chat.request(), Chat.reply(Chat.calling("b", "rm", 2)));
    chat.isAsked(bundle, "c", "cat", 3).answers("c", "text").isTold(bundle, "Done");

    assertThat(Datasets.steps(bundle))
        .map(
            step ->
                step.text("trajectory")
                    + " "
                    + step.get("observation").text("after")
                    + ">"
                    + step.text("action_id")
                    + " "
                    + step.get("outcome").text("status"))
        .containsExactly("1 >a ok", "1 a>c ok", "2 a>b unanswered");
  }

  @Test
  void aRecordGivesTheOutcomeWhenTheRunEndsFirst() throws IOException {
    new Chat("Other").isAsked(bundle, "", "ls", 1);
    chat.isAsked(bundle, "", "ls", 1);
    bundle.ran("ls", "made-up", "{ 'n': 1.0 }", "error", "denied");

    assertThat(gists(bundle)).containsExactly("ls {'n':1} unanswered", "ls {'n':1} error denied");
  }

  @Test
  void aToolMayEndBeforeTheReplyThatAskedForItIsRecorded() throws IOException {
    long begin = bundle.begin();
    bundle.ran("ls", "c", "{'n':1}", "ok", "files");
    bundle.finish(
        begin,
        "openai",
        chat.request(),
        SampleBundle.bytes(Chat.reply(Chat.calling("c", "ls", 1))));

    assertThat(gists(bundle)).containsExactly("ls {'n':1} ok files");
  }

  @ParameterizedTest
  @ValueSource(strings = {"c", ""})
  void aToolThatEndsAfterTheModelWasAnsweredHasNoSecondStep(String id) throws IOException {
    chat.isAsked(bundle, id, "pay", 1).answers(id, "waits for approval").isTold(bundle, "Waiting");
    bundle.ran("pay", "c", "{'n':1}", "ok", "paid");

    assertThat(gists(bundle)).containsExactly("pay {'n':1} ok waits for approval");
  }

  @Test
  void moreRecordsThanCanWaitAreEachWrittenOnce() throws IOException {
    chat.isAsked(bundle, "c", "delegate", 1).answers("c", "done");
    Fields inner = new ToolCall("ls", null, null, "ok", 1L).fields();
    for (int i = 0; i < Conversations.MOST + 5; i++) {
      bundle.add(inner, Payloads.NONE);
    }
    chat.isTold(bundle.ran("delegate", "c", "{'n':1}", "ok", "done"), "Done");

    assertThat(gists(bundle))
        .hasSize(Conversations.MOST + 6)
        .containsOnlyOnce("delegate {'n':1} ok done");
  }

  @Test
  void aCallThatNoModelAskedForIsAStepWithoutOne() throws IOException {
    chat.isAsked(bundle, "c", "ls", 1).answers("c", "outer");
    bundle.ran("ls", null, "{'n':2}", "error", "inner").ran("ls", null, "{'n':1}", "ok", "outer");
    chat.isTold(bundle, "Done");

    assertThat(Datasets.steps(bundle))
        .map(step -> step.get("action").text("model") + ":" + Datasets.gist(step))
        .containsExactly("m:ls {'n':1} ok outer", ":ls {'n':2} error inner");
  }

  @Test
  void twoConversationsThatStartAlikeKeepTheirOwnResults() throws IOException {
    Chat twin = new Chat("Go");
    chat.isAsked(bundle, "c", "ls", 1).answers("c", "same");
    twin.isAsked(bundle, "c", "ls", 1).answers("c", "same");
    chat.isAsked(bundle, "c", "ls", 1).answers("c", "one");
    twin.isAsked(bundle, "c", "ls", 1).answers("c", "other");
    chat.isTold(bundle, "Done");
    twin.isTold(bundle, "Done");

    assertThat(Datasets.steps(bundle))
        .map(step -> step.get("outcome").text("result"))
        .containsExactly("same", "same", "one", "other");
  }

  @ParameterizedTest
  @ValueSource(strings = {"whole", "window", "cleared", "clock"})
  void theOutputGrowsWithTheRunAndNotWithItsSquare(String habit) throws IOException {
    int turns = 150;
    chat.window = habit.equals("window") ? 100 : chat.window;
    for (int turn = 0; turn < turns; turn++) {
      chat.system = habit.equals("clock") ? "It is " + turn : chat.system;
      if (habit.equals("cleared") && turn > 5) {
        String old = "result " + (turn - 5) + "'";
        chat.messages.replaceAll(message -> message.replace(old, "cleared'"));
      }
      chat.isAsked(bundle, "c", "ls", turn).answers("c", "result " + turn);
      if (turn % 3 == 2) {
        chat.isTold(bundle, "Done").says("More");
      }
    }
    List<Node> steps = Datasets.steps(bundle);

    assertThat(steps).hasSize(turns).allMatch(step -> step.text("trajectory").equals("1"));
    assertThat(steps).allMatch(step -> step.get("observation").get("messages").items().size() <= 5);
  }

  /** Ids are absent, always the same or unique, and arguments repeat. */
  @Property(tries = 150, seed = "6")
  void interleavedConversationsGetTheirOwnResultsAndPrompts(@ForAll long seed) throws IOException {
    new Interleaving(new SampleBundle(dir), new Random(seed)).check();
  }
}
