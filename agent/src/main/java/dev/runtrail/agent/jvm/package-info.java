/** Hooks on the JVM itself: its end, and native code. */
@NullMarked
package dev.runtrail.agent.jvm;

import org.jspecify.annotations.NullMarked;
