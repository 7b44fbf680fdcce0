package dev.runtrail.export.dataset;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.runtrail.log.Recent;
import dev.runtrail.verify.Bundle;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Decodes payloads when they are needed, so that what waits for a result holds only names. */
final class Bodies {
  private static final int LONGEST_MIB = 128;

  /** A step needs its own request, the one before and the one after. */
  private static final int KEPT_PROMPTS = 4;

  private static final int LONGEST_KEPT = 4 << 20;

  private final Bundle bundle;
  private final Map<List<String>, Prompt> prompts = new Recent<>(KEPT_PROMPTS);

  Bodies(Bundle bundle) {
    this.bundle = bundle;
  }

  Prompt prompt(Exchange exchange) throws IOException {
    if (exchange.request() == null) {
      return Prompt.EMPTY;
    }
    List<String> key = List.of(exchange.provider(), exchange.request());
    Prompt prompt = prompts.get(key);
    if (prompt == null) {
      Path file = bundle.file(exchange.request());
      long size = size(file);
      try (InputStream request = Files.newInputStream(file)) {
        prompt = Prompt.of(exchange.provider(), Nodes.parse(request));
      }
      if (size <= LONGEST_KEPT) {
        prompts.put(key, prompt);
      }
    }
    return prompt;
  }

  Reply reply(Exchange exchange) throws IOException {
    String name = exchange.response();
    try (InputStream body = name == null ? InputStream.nullInputStream() : bundle.open(name)) {
      return Reply.read(exchange.provider(), body);
    }
  }

  /** {@link Node#NONE} for no name. */
  Node text(@Nullable String name) throws IOException {
    return name == null ? Node.NONE : new Node(new String(bytes(name), UTF_8));
  }

  private byte[] bytes(String name) throws IOException {
    Path file = bundle.file(name);
    size(file);
    return Files.readAllBytes(file);
  }

  /** Throws if it is too large. */
  private static long size(Path file) throws IOException {
    long size = Files.size(file);
    if (size > LONGEST_MIB << 20) {
      throw new IOException(
          file
              + " is over the "
              + LONGEST_MIB
              + " MiB that a dataset takes of one request or result");
    }
    return size;
  }
}
