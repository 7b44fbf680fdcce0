/** Records a coding agent that talks to a scripted model. Started by {@code bin/demo}. */
@NullMarked
package dev.runtrail.demo;

import org.jspecify.annotations.NullMarked;
