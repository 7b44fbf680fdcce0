package dev.runtrail.provider;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Follows both bodies of an exchange that may be a call of a model API. */
public final class ModelCall {
  private static final List<ModelApi> APIS = List.of(new OpenAi());

  private final ModelApi api;
  private final String path;
  private final Found request = new Found();
  private final Found response = new Found();
  private final JsonScanner responseScanner;
  private final EventFilter events;
  private String lastShortEvent = "";

  private ModelCall(ModelApi api, String path) {
    this.api = api;
    this.path = path;
    responseScanner = new JsonScanner(api.pointers(), response);
    events = new EventFilter(responseScanner, this::mayAdd);
  }

  /** Null for any other request, which then costs no parsing. */
  public static @Nullable ModelCall of(String method, String path) {
    if (method.equals("POST")) {
      for (ModelApi api : APIS) {
        if (api.serves(path)) {
          return new ModelCall(api, path);
        }
      }
    }
    return null;
  }

  public ByteSink requestSink() {
    return new JsonScanner(api.pointers(), request);
  }

  public ByteSink responseSink() {
    return new EventStream(responseScanner, events);
  }

  /** To be asked once no more bytes will come. Null if they were not this API's. */
  public @Nullable Usage usage() {
    events.endEvent();
    return api.usage(path, request, response);
  }

  public boolean sawLastEvent() {
    return api.isOver(response, lastShortEvent);
  }

  private boolean mayAdd(String event) {
    lastShortEvent = event;
    return api.mayAddTo(response, event);
  }
}
