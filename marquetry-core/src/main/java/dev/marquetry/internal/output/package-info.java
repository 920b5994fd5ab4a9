/** The output's side of a job: putting row groups in order, and rolling files. */
@NullMarked
package dev.marquetry.internal.output;

import org.jspecify.annotations.NullMarked;
