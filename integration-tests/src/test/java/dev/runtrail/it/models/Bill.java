package dev.runtrail.it.models;

import dev.runtrail.log.ProviderRequest;
import java.util.List;

/** What one request used, by the server's count or by the log's. Null is "not reported". */
record Bill(
    String provider, String model, Long input, Long cached, Long output, List<String> tools) {
  static Bill of(ProviderRequest record) {
    return new Bill(
        record.provider(),
        record.model(),
        record.inputTokens(),
        record.cachedTokens(),
        record.outputTokens(),
        record.toolCalls());
  }
}
