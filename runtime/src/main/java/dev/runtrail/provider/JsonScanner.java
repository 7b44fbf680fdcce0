package dev.runtrail.provider;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.async.ByteArrayFeeder;
import com.fasterxml.jackson.core.util.JsonRecyclerPools;
import java.io.IOException;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Picks a few members out of a series of JSON documents, in constant memory. */
final class JsonScanner implements ByteSink {
  private static final int DEEPEST_POINTER = 4;

  /** Shares nothing between bodies: no table of their names, and no buffer for each thread. */
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
          .recyclerPool(JsonRecyclerPools.nonRecyclingPool())
          // Strings come clipped; this bounds the buffer that an endless number would fill.
          .streamReadConstraints(StreamReadConstraints.builder().maxStringLength(1 << 14).build())
          .build();

  private final Set<String> pointers;
  private final Set<String> lastNames = new HashSet<>();
  private final Found found;
  private StringClipper clipper = new StringClipper(this::parse);
  private @Nullable JsonParser parser;
  private @Nullable String awaited;
  private boolean malformed;

  JsonScanner(Set<String> pointers, Found found) {
    this.pointers = pointers;
    this.found = found;
    for (String pointer : pointers) {
      lastNames.add(pointer.substring(pointer.lastIndexOf('/') + 1));
    }
  }

  @Override
  public void accept(byte[] bytes, int from, int to) {
    if (!malformed) {
      clipper.accept(bytes, from, to);
    }
  }

  /** Says that a document has ended, so that a bad one does not spoil those after it. */
  void endDocument() {
    if (malformed || (parser != null && !parser.getParsingContext().inRoot())) {
      clipper = new StringClipper(this::parse);
      parser = null;
      awaited = null;
      malformed = false;
    }
  }

  private void parse(byte[] bytes, int from, int to) {
    if (malformed) {
      return;
    }
    try {
      if (parser == null) {
        parser = JSON.createNonBlockingByteArrayParser();
      }
      ((ByteArrayFeeder) parser.getNonBlockingInputFeeder()).feedInput(bytes, from, to);
      for (JsonToken token; (token = parser.nextToken()) != JsonToken.NOT_AVAILABLE; ) {
        if (token == JsonToken.FIELD_NAME) {
          awaited = wanted(parser.getParsingContext());
        } else if (awaited != null) {
          found.put(awaited, value(parser, token));
          awaited = null;
        }
      }
    } catch (IOException e) {
      malformed = true;
      parser = null;
    }
  }

  private @Nullable String wanted(JsonStreamContext member) {
    if (member.getNestingDepth() > DEEPEST_POINTER
        || !lastNames.contains(member.getCurrentName())) {
      return null;
    }
    String pointer = member.pathAsPointer().toString();
    return pointers.contains(pointer) ? pointer : null;
  }

  private static @Nullable Object value(JsonParser parser, JsonToken token) throws IOException {
    if (token == JsonToken.VALUE_STRING && parser.getTextLength() > 0) {
      return parser.getText();
    }
    boolean isLong =
        token == JsonToken.VALUE_NUMBER_INT
            && parser.getNumberType() != JsonParser.NumberType.BIG_INTEGER;
    return isLong ? parser.getLongValue() : null;
  }
}
