package dev.runtrail.log;

import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ArbitrarySupplier;

/** Any UTF-16, lone surrogates included, with plenty of what formats treat specially. */
public final class AnyText implements ArbitrarySupplier<String> {
  @Override
  public Arbitrary<String> get() {
    Arbitrary<String> special =
        Arbitraries.of(
            "\"", "\\", "\n", "\r", "\t", "\0", "\033[2J", "\u009b", "\u202e", "\u2028", "`", "```",
            "|", "<b>", "](", "# ", "/", " ", ",", "=", "é", "日", "😀", "\ud800", "\udc00", "a",
            "1");
    Arbitrary<String> unit =
        Arbitraries.integers().between(0, 0xffff).map(c -> String.valueOf((char) (int) c));
    return Arbitraries.oneOf(special, unit)
        .list()
        .ofMaxSize(12)
        .map(parts -> String.join("", parts));
  }
}
