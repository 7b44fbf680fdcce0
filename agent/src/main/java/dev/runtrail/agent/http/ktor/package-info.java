/**
 * The CIO engine of Ktor's client. Its other engines are seen through the clients that they use.
 */
@NullMarked
package dev.runtrail.agent.http.ktor;

import org.jspecify.annotations.NullMarked;
