package dev.runtrail.agent.http.netty;

import static java.util.Objects.requireNonNull;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/**
 * The public methods that hooks call. Netty's buffers, headers and channels each have too many
 * implementations to be read by field. Each is looked up in the public type that declares it, since
 * the implementations lie in modules that are not open to us. All but the last four only look.
 */
@SuppressWarnings("ImmutableEnumChecker")
enum Api {
  CHANNEL("channel.ChannelHandlerContext", "channel"),
  PIPELINE("channel.Channel", "pipeline"),
  PARENT("channel.Channel", "parent"),
  EVENT_LOOP("channel.Channel", "eventLoop"),
  IS_OPEN("channel.Channel", "isOpen"),
  IS_ACTIVE("channel.Channel", "isActive"),
  UNSAFE("channel.Channel", "unsafe"),
  /** The channel's own method of that name would cache the answer, which shows after a close. */
  REMOTE_ADDRESS("channel.Channel$Unsafe", "remoteAddress"),
  PROXY_DESTINATION("handler.proxy.ProxyHandler", "destinationAddress"),
  CAUSE("util.concurrent.Future", "cause"),
  IS_DONE("util.concurrent.Future", "isDone"),
  CONTENT("buffer.ByteBufHolder", "content"),
  IS_READABLE("buffer.ByteBuf", "isReadable"),
  NIO_BUFFERS("buffer.ByteBuf", "nioBuffers"),
  REGION_POSITION("channel.FileRegion", "position"),
  REGION_COUNT("channel.FileRegion", "count"),
  DECODER_RESULT("handler.codec.DecoderResultProvider", "decoderResult"),
  IS_FAILURE("handler.codec.DecoderResult", "isFailure"),
  HEADERS("handler.codec.http.HttpMessage", "headers"),
  METHOD("handler.codec.http.HttpRequest", "method"),
  URI("handler.codec.http.HttpRequest", "uri"),
  STATUS("handler.codec.http.HttpResponse", "status"),
  STATUS_CODE("handler.codec.http.HttpResponseStatus", "code"),
  HTTP2_STATUS("handler.codec.http2.Http2Headers", "status"),
  STREAM("handler.codec.http2.Http2StreamChannel", "stream"),
  STREAM_ID("handler.codec.http2.Http2FrameStream", "id"),
  AWS_PROTOCOL("software.amazon.awssdk.http.SdkHttpRequest", "protocol"),
  AWS_HOST("software.amazon.awssdk.http.SdkHttpRequest", "host"),
  AWS_PORT("software.amazon.awssdk.http.SdkHttpRequest", "port"),
  AWS_METHOD("software.amazon.awssdk.http.SdkHttpRequest", "method"),
  RELEASE("util.ReferenceCounted", "release"),
  TRY_FAILURE("util.concurrent.Promise", "tryFailure", Throwable.class),
  FIRE_EXCEPTION("channel.ChannelPipeline", "fireExceptionCaught", Throwable.class),
  CLOSE("channel.ChannelOutboundInvoker", "close");

  private final ClassValue<MethodHandle> methods;

  Api(String type, String name, Class<?>... parameters) {
    methods =
        new ClassValue<>() {
          @Override
          protected MethodHandle computeValue(Class<?> target) {
            try {
              Method method = Types.supertype(target, type).getMethod(name, parameters);
              return MethodHandles.publicLookup()
                  .unreflect(method)
                  .asType(MethodType.genericMethodType(1 + parameters.length));
            } catch (ReflectiveOperationException e) {
              throw new IllegalStateException(e);
            }
          }
        };
  }

  Object of(Object target) {
    return requireNonNull(call(target));
  }

  <T> T of(Object target, Class<T> type) {
    return type.cast(of(target));
  }

  boolean holds(Object target) {
    return of(target, Boolean.class);
  }

  @Nullable Object call(Object target) {
    try {
      return (Object) methods.get(target.getClass()).invokeExact(target);
    } catch (Throwable e) {
      throw unchecked(e);
    }
  }

  void call(Object target, Object argument) {
    try {
      var unused = (Object) methods.get(target.getClass()).invokeExact(target, argument);
    } catch (Throwable e) {
      throw unchecked(e);
    }
  }

  private static RuntimeException unchecked(Throwable thrown) {
    if (thrown instanceof Error error) {
      throw error;
    }
    return new IllegalStateException(thrown);
  }
}
