/** Columns as plain arrays with offsets and validity, and the two kernels between those and levels. */
@NullMarked
package dev.marquetry.internal.batch;

import org.jspecify.annotations.NullMarked;
