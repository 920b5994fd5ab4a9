/** Turns vectors into Arrow's buffers. */
@NullMarked
package dev.marquetry.arrow.internal.outbound;

import org.jspecify.annotations.NullMarked;
