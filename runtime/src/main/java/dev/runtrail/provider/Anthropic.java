package dev.runtrail.provider;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Anthropic's Messages API, also at Vertex AI. A stream's counts are running totals. */
final class Anthropic extends ModelApi {
  private static final String VERTEX = "/publishers/anthropic/models/";
  private static final String MESSAGES = "/messages";
  private static final String MODEL = "/model";
  private static final String TYPE = "/type";
  private static final String INPUT = "/input_tokens";
  private static final String CACHE_READ = "/cache_read_input_tokens";
  private static final String CACHE_WRITE = "/cache_creation_input_tokens";
  private static final String OUTPUT = "/output_tokens";
  private static final String[] COUNTS = {INPUT, CACHE_READ, CACHE_WRITE, OUTPUT};
  private static final String USAGE = "/usage";
  private static final String FIRST_USAGE = "/message/usage";
  private static final String STEPS = "/usage/iterations";
  private static final String STEP = STEPS + "/*";

  /** No body has these: the sums kept here are dropped when a stream lists the steps again. */
  private static final String ALL_STEPS = STEPS + "/all";

  private static final String SIDE_STEPS = STEPS + "/side";

  private static final List<String> BLOCKS =
      List.of("/content/*", "/content_block", "/message/content/*");

  Anthropic() {
    super(
        Pointers.of(MESSAGES, MODEL),
        Pointers.of(TYPE)
            .below(USAGE, COUNTS)
            .below(FIRST_USAGE, COUNTS)
            .objects(List.of(STEPS, STEP), TYPE)
            .below(STEP, COUNTS)
            .objects(BLOCKS, TYPE, "/name"));
  }

  @Override
  boolean serves(String path) {
    boolean predicts = path.endsWith(":rawPredict") || path.endsWith(":streamRawPredict");
    return path.endsWith(MESSAGES)
        || (predicts && path.contains(VERTEX) && !path.contains("/count-tokens:"));
  }

  @Override
  Interest interest(Found response, String event) {
    return Interest.nowIfAny(event, "name\"", "_tokens\"", "message_stop\"");
  }

  @Override
  void read(String object, Found response) {
    String type = response.text(object + TYPE);
    if (object.equals(STEP)) {
      for (String count : COUNTS) {
        response.add(ALL_STEPS + count, response.count(STEP + count));
        if ("compaction".equals(type) || "advisor_message".equals(type)) {
          response.add(SIDE_STEPS + count, response.count(STEP + count));
        }
      }
    } else if (type != null && type.endsWith("tool_use")) {
      response.toolCalls.add(response.text(object + "/name"));
    }
  }

  @Override
  boolean isOver(Found response) {
    return response.is(TYPE, "message_stop");
  }

  @Override
  @Nullable Usage usage(String path, Found request, Found response) {
    int vertex = path.indexOf(VERTEX);
    if (vertex >= 0 && !path.endsWith(MESSAGES)) {
      return usage(path.substring(vertex + VERTEX.length(), path.lastIndexOf(':')), response);
    }
    boolean isAsked = request.has(MESSAGES) && request.has(MODEL);
    boolean isAnswered = response.has(USAGE + INPUT, FIRST_USAGE + INPUT);
    return isAsked || isAnswered ? usage(request.text(MODEL), response) : null;
  }

  /** Its own {@code input_tokens} leaves out what was read from the cache or written to it. */
  static Usage usage(@Nullable String model, Found response) {
    Long cached = total(CACHE_READ, response);
    Long input = Found.sum(total(INPUT, response), cached, total(CACHE_WRITE, response));
    return new Usage("anthropic", model, input, cached, total(OUTPUT, response));
  }

  /**
   * Summarizing a long history and asking an advisor are reported only as steps. The totals may
   * leave out other steps too, and the list of steps may be cut short.
   */
  private static @Nullable Long total(String count, Found response) {
    Long reported = response.count(USAGE + count, FIRST_USAGE + count);
    return Found.larger(
        Found.sum(reported, response.count(SIDE_STEPS + count)), response.count(ALL_STEPS + count));
  }
}
