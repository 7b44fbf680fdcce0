/** How a hook is declared, woven in and called. */
@NullMarked
package dev.runtrail.agent.hook;

import org.jspecify.annotations.NullMarked;
