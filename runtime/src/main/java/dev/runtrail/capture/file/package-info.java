/** File operations: where a path leads, what the file held, and the records of both. */
@NullMarked
package dev.runtrail.capture.file;

import org.jspecify.annotations.NullMarked;
