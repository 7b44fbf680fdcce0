package dev.runtrail.it.http.host;

import org.apache.hc.client5.http.async.AsyncExecChain.Scope;
import org.apache.hc.client5.http.impl.ChainElement;
import org.apache.hc.client5.http.impl.async.HttpAsyncClientBuilder;
import org.apache.hc.core5.concurrent.CancellableDependency;
import org.apache.hc.core5.concurrent.ComplexCancellable;

/**
 * HttpClient 5 cancels only the step that registered last, and connecting can register after
 * sending has. So connecting is kept from registering.
 */
final class SureCancel {
  private static final String REAL = "the call's own dependency";

  private SureCancel() {}

  static HttpAsyncClientBuilder addTo(HttpAsyncClientBuilder builder) {
    return builder
        .addExecInterceptorBefore(
            ChainElement.CONNECT.name(),
            "hide",
            (request, entity, scope, chain, callback) -> {
              scope.clientContext.setAttribute(REAL, scope.cancellableDependency);
              chain.proceed(request, entity, with(scope, new ComplexCancellable()), callback);
            })
        .addExecInterceptorLast(
            "restore",
            (request, entity, scope, chain, callback) -> {
              Object real = scope.clientContext.getAttribute(REAL);
              chain.proceed(request, entity, with(scope, (CancellableDependency) real), callback);
            });
  }

  private static Scope with(Scope scope, CancellableDependency dependency) {
    return new Scope(
        scope.exchangeId,
        scope.route,
        scope.originalRequest,
        dependency,
        scope.clientContext,
        scope.execRuntime,
        scope.scheduler,
        scope.execCount);
  }
}
