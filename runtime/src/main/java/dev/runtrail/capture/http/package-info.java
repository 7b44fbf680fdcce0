/** Turns what any HTTP client sends and receives into one record for each exchange. */
@NullMarked
package dev.runtrail.capture.http;

import org.jspecify.annotations.NullMarked;
