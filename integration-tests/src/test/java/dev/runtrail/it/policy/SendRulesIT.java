package dev.runtrail.it.policy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.runtrail.it.harness.Host;
import dev.runtrail.it.harness.Jdk;
import dev.runtrail.it.harness.Policies;
import dev.runtrail.it.harness.Recording;
import dev.runtrail.log.PolicyViolation;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SendRulesIT {
  @Test
  void restrictedContentStaysInUnderAnyNameAndAPublicTemplateStillLeaves(@TempDir Path scratch)
      throws Exception {
    Path policy = Policies.write(scratch, "kept deny send vault **/*.secret");
    Host host = new Host(Jdk.current(), scratch, Roundabout.class).setUp(Roundabout::fill);

    Recording recording = host.agentOptions("policy=" + policy).record();

    assertThat(host.output().stdout().lines()).containsExactly("[plain, template]");
    assertThat(recording.all(PolicyViolation.class))
        .hasSize(Roundabout.ATTEMPTS)
        .allMatch(violation -> violation.rule().equals("kept"));
    assertThat(recording.text()).doesNotContain(Roundabout.TOKEN);
  }
}
