/** Arrow batches in and out. */
@NullMarked
package dev.marquetry.arrow;

import org.jspecify.annotations.NullMarked;
