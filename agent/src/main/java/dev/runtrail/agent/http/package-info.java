/** Hooks on HTTP clients. */
@NullMarked
package dev.runtrail.agent.http;

import org.jspecify.annotations.NullMarked;
