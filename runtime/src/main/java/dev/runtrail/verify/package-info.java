/** Reads a log and checks its chain in one pass. */
@NullMarked
package dev.runtrail.verify;

import org.jspecify.annotations.NullMarked;
