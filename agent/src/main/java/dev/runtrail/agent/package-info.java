/** Starts a recording inside a host JVM. */
@NullMarked
package dev.runtrail.agent;

import org.jspecify.annotations.NullMarked;
