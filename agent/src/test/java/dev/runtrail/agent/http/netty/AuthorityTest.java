package dev.runtrail.agent.http.netty;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;

class AuthorityTest {
  @Property(seed = "41")
  void onlyTheHostAndPortOfAUrlAreKept(
      @ForAll @Chars({'a', ':', '@', '%', '1'}) @StringLength(max = 8) String user,
      @ForAll @Chars({'h', '.', '-', '2'}) @StringLength(min = 1, max = 8) String host,
      @ForAll @IntRange(min = -1, max = 65535) int port,
      @ForAll @Chars({'a', '/', ':', '@', '?', '\n'}) @StringLength(max = 8) String path) {
    String text = user + "@" + host + (port < 0 ? "" : ":" + port) + "/" + path;

    assertThat(Authority.parse(text)).isEqualTo(new Authority(host, port));
  }

  @Property(seed = "42")
  void anyTextGivesAPlainHostOrNone(
      @ForAll @Chars({'a', '9', '/', ':', '@', '[', ']', ' ', '?'}) @StringLength(max = 14)
          String text) {
    Authority authority = Authority.parse(text);

    assertThat(authority == null ? "a" : authority.host()).matches("[a9]+|\\[[a9:]+]");
  }

  @Example
  void aHostHeaderLendsOnlyItsSpellingOfThePeersAddress() throws Exception {
    InetSocketAddress peer =
        new InetSocketAddress(InetAddress.getByAddress("api", new byte[16]), 81);

    assertThat(Authority.of(peer, Authority.parse("[::]:9"))).isEqualTo(new Authority("[::]", 81));
    assertThat(Authority.of(peer, Authority.parse("[::1]"))).isEqualTo(new Authority("api", 81));
    assertThat(Authority.of(peer, Authority.parse("other"))).isEqualTo(new Authority("api", 81));
  }
}
