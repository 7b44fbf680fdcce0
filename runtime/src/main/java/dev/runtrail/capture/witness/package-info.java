/** Sends a run's lines to a witness, from inside the host. */
@NullMarked
package dev.runtrail.capture.witness;

import org.jspecify.annotations.NullMarked;
