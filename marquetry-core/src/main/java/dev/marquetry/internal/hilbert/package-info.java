/** The sort key that clusters rows on several columns at once: a Hilbert curve over each column's ranks. */
@NullMarked
package dev.marquetry.internal.hilbert;

import org.jspecify.annotations.NullMarked;
