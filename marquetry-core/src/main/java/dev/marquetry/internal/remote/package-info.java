/** Runs typed work as tasks of a cluster. */
@NullMarked
package dev.marquetry.internal.remote;

import org.jspecify.annotations.NullMarked;
