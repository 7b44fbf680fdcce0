package dev.runtrail.provider;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runtrail.fuzz.Bounds;
import dev.runtrail.fuzz.Mutator;
import dev.runtrail.provider.Wire.Read;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class ProviderFuzzTest {
  @Provide
  Arbitrary<Wire> wires() {
    return AnyBytesTest.wires();
  }

  @Property(seed = "1", tries = 600)
  void aSpoiledExchangeGivesTheSameLoggableFactsHoweverItIsSplit(
      @ForAll("wires") Wire real, @ForAll("wires") Wire other, @ForAll Random random) {
    Mutator mutator = new Mutator(random);
    String request = real.request();
    Map<String, String> headers = new TreeMap<>(real.headers());
    headers.replaceAll((name, value) -> mutator.oneOf(value, mutator.mutate(value)));
    Wire wire =
        new Wire(
            real.path(),
            mutator.oneOf(request, request, new String(mutator.mutate(Wire.bytes(request)), UTF_8)),
            headers,
            mutator.mutate(mutator.oneOf(real, real, real, other).response()));

    Read read = Bounds.within(wire.request().length() + wire.response().length, wire::read);

    assertThat(wire.read(List.of(1))).as("%s", wire).isEqualTo(read);
    assertThat(wire.read(List.of(mutator.size(), mutator.size()))).as("%s", wire).isEqualTo(read);
    assertThat(read.toolCalls())
        .hasSizeLessThanOrEqualTo(ToolCalls.MOST)
        .allMatch(name -> name.length() <= 3 * Scalar.LONGEST);
    Usage usage = read.usage();
    if (usage != null) {
      assertThat(Stream.of(usage.inputTokens(), usage.cachedTokens(), usage.outputTokens()))
          .allMatch(count -> count == null || (count > 0 && count < 1L << 53));
    }
  }
}
