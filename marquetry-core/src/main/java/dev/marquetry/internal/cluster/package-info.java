/** The sort key that clusters rows on several columns at once: a Hilbert curve over each column's ranks. */
@NullMarked
package dev.marquetry.internal.cluster;

import org.jspecify.annotations.NullMarked;
