/** Cuts files into stripes, and reads their columns. */
@NullMarked
package dev.marquetry.internal.dataset.scan;

import org.jspecify.annotations.NullMarked;
