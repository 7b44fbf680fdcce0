/** Records outgoing connections. */
@NullMarked
package dev.runtrail.capture.net;

import org.jspecify.annotations.NullMarked;
