/** Stages a job's output out of readers' sight, and makes it live without ever losing the old or the new data. */
@NullMarked
package dev.marquetry.internal.output.commit;

import org.jspecify.annotations.NullMarked;
