/** Measures what Runtrail costs beside other recorders. Started by {@code bin/bench}. */
@NullMarked
package dev.runtrail.bench;

import org.jspecify.annotations.NullMarked;
