/** Runs typed work as tasks of a cluster. */
@NullMarked
package dev.marquetry.internal.task;

import org.jspecify.annotations.NullMarked;
