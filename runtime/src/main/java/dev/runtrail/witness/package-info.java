/** Keeps copies of logs out of their writers' reach, and signs for them. */
@NullMarked
package dev.runtrail.witness;

import org.jspecify.annotations.NullMarked;
