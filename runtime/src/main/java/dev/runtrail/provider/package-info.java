/** Reads the model, tokens and tool calls out of a model API's bodies as they stream past. */
@NullMarked
package dev.runtrail.provider;

import org.jspecify.annotations.NullMarked;
