/** What stored values mean: one value at a time, and its text. */
@NullMarked
package dev.marquetry.internal.logical;

import org.jspecify.annotations.NullMarked;
