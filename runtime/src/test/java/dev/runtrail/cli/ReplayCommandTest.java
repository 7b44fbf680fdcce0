package dev.runtrail.cli;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runtrail.capture.OptionKey;
import dev.runtrail.capture.Options;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReplayCommandTest {
  @Test
  void aBundlesOptionsCannotMakeTheJvmPrintATerminalEscape() {
    List<String> watch = List.of("\033]0;title\007");
    Options options = Options.DEFAULTS.withAll(OptionKey.WATCH, watch);

    assertThatThrownBy(() -> ReplayCommand.requirePrintable(options))
        .isInstanceOf(Failure.class)
        .hasMessageContaining("control character");
  }
}
