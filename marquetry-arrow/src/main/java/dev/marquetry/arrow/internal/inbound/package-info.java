/** Turns Arrow's buffers into batches. */
@NullMarked
package dev.marquetry.arrow.internal.inbound;

import org.jspecify.annotations.NullMarked;
