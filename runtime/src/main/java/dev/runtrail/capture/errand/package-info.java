/** Work that a host's thread need not wait for. */
@NullMarked
package dev.runtrail.capture.errand;

import org.jspecify.annotations.NullMarked;
