/** Hooks on the frameworks that run tools for a model. */
@NullMarked
package dev.runtrail.agent.tool;

import org.jspecify.annotations.NullMarked;
