/** Hooks on the places where the JDK's file routes meet. */
@NullMarked
package dev.runtrail.agent.file;

import org.jspecify.annotations.NullMarked;
