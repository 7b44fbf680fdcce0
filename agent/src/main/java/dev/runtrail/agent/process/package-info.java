/** Hooks on starting a process. */
@NullMarked
package dev.runtrail.agent.process;

import org.jspecify.annotations.NullMarked;
