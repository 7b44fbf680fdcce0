/** Child processes, and the programs that their command lines name. */
@NullMarked
package dev.runtrail.capture.process;

import org.jspecify.annotations.NullMarked;
