/** Ordering rows: values become order-preserving words, and words are sorted by radix. */
@NullMarked
package dev.marquetry.internal.order;

import org.jspecify.annotations.NullMarked;
