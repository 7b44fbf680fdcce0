package dev.runtrail.it.http;

import dev.runtrail.it.harness.Host;
import java.io.IOException;
import java.nio.file.Files;
import okio.ByteString;

/** Keyed hashes as a host's log should hold them, made by other code than the agent's. */
record Hashes(ByteString key) {
  static Hashes keyedAs(Host host) throws IOException {
    String key = Files.readString(host.logDir().resolve("hash.key"));
    return new Hashes(ByteString.encodeUtf8(key.strip()));
  }

  String of(String body) {
    return "hmac:" + ByteString.encodeUtf8(body).hmacSha256(key).hex();
  }
}
