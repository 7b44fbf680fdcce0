/** The log format: records, canonical JSON, the chain and its writer. */
@NullMarked
package dev.runtrail.log;

import org.jspecify.annotations.NullMarked;
