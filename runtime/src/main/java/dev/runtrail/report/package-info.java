/** Turns the records of a run into text for people. */
@NullMarked
package dev.runtrail.report;

import org.jspecify.annotations.NullMarked;
