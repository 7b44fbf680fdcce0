/** How a host reports its own tool calls and approvals. */
@NullMarked
package dev.runtrail.api;

import org.jspecify.annotations.NullMarked;
