/** Turns observed calls into records. */
@NullMarked
package dev.runtrail.capture;

import org.jspecify.annotations.NullMarked;
