/** Netty as a client, and the libraries that are built on it. */
@NullMarked
package dev.runtrail.agent.http.netty;

import org.jspecify.annotations.NullMarked;
