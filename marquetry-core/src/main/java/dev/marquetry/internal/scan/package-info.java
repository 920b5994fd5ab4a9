/** Reads a source as batches of whole rows, for a program. */
@NullMarked
package dev.marquetry.internal.scan;

import org.jspecify.annotations.NullMarked;
