/** Joins Arrow's formats to the core's jobs. */
@NullMarked
package dev.marquetry.arrow.internal;

import org.jspecify.annotations.NullMarked;
