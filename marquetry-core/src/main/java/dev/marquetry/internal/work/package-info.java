/** The threads of a job, and how its progress is reported. */
@NullMarked
package dev.marquetry.internal.work;

import org.jspecify.annotations.NullMarked;
