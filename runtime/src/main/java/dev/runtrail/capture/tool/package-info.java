/** Tool calls and their approvals. */
@NullMarked
package dev.runtrail.capture.tool;

import org.jspecify.annotations.NullMarked;
