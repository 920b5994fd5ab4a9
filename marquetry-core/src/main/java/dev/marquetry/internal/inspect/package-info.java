/** Measures a dataset's layout from its footers alone. */
@NullMarked
package dev.marquetry.internal.inspect;

import org.jspecify.annotations.NullMarked;
