package dev.runtrail.it.http.host;

import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.LastHttpContent;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Takes one response from a channel. */
@SuppressWarnings("FutureReturnValueIgnored")
final class NettyResponse extends SimpleChannelInboundHandler<HttpObject> {
  final CompletableFuture<Client.Reply> reply = new CompletableFuture<>();
  private final Pipe body = new Pipe();
  private final Channel channel;
  private final Runnable whenDone;

  NettyResponse(Channel channel, Runnable whenDone) {
    this.channel = channel;
    this.whenDone = whenDone;
    body.onClose = () -> channel.close().awaitUninterruptibly();
  }

  void awaitAfter(List<Object> request) {
    channel.pipeline().addLast(this);
    for (Object message : request) {
      channel.write(message).addListener(ChannelFutureListener.FIRE_EXCEPTION_ON_FAILURE);
    }
    channel.flush();
  }

  @Override
  protected void channelRead0(ChannelHandlerContext context, HttpObject message)
      throws IOException {
    if (message instanceof HttpResponse head) {
      reply.complete(new Client.Reply(head.status().code(), body));
    }
    if (message instanceof HttpContent content) {
      body.add(content.content().nioBuffer());
    }
    if (message instanceof LastHttpContent) {
      context.pipeline().remove(this);
      whenDone.run();
      body.onClose = () -> {};
      body.end();
    }
  }

  @Override
  public void channelInactive(ChannelHandlerContext context) {
    exceptionCaught(context, new IOException("closed"));
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    context.close();
    reply.completeExceptionally(cause);
    body.fail();
  }
}
