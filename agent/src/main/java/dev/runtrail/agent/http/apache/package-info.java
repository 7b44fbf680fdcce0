/** Apache HttpClient 4 and 5, classic and async. */
@NullMarked
package dev.runtrail.agent.http.apache;

import org.jspecify.annotations.NullMarked;
