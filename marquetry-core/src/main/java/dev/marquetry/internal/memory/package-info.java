/** The memory budget of a job: pooled arrays, lent to tasks through arenas. */
@NullMarked
package dev.marquetry.internal.memory;

import org.jspecify.annotations.NullMarked;
