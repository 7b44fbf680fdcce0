/** The command line. A recorded host loads none of it. */
@NullMarked
package dev.runtrail.cli;

import org.jspecify.annotations.NullMarked;
