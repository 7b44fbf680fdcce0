/** Finds the changes that children and other programs make in the workspace. */
@NullMarked
package dev.runtrail.capture.workspace;

import org.jspecify.annotations.NullMarked;
