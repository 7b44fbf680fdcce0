/** A small coding agent on LangChain4j. It knows nothing of Runtrail. */
@NullMarked
package dev.runtrail.demo.agent;

import org.jspecify.annotations.NullMarked;
