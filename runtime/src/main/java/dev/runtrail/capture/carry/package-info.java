/** Recognises the content of files in requests, from hashes that never leave memory. */
@NullMarked
package dev.runtrail.capture.carry;

import org.jspecify.annotations.NullMarked;
