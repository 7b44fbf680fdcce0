/** Hooks on the JDK's sockets. */
@NullMarked
package dev.runtrail.agent.net;

import org.jspecify.annotations.NullMarked;
