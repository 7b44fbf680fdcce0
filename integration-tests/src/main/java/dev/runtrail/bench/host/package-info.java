/** The programs that the benchmark forks. They use the JDK alone. */
@NullMarked
package dev.runtrail.bench.host;

import org.jspecify.annotations.NullMarked;
