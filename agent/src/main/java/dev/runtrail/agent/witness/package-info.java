/** Reaches a witness's socket without touching the JDK's network classes. */
@NullMarked
package dev.runtrail.agent.witness;

import org.jspecify.annotations.NullMarked;
