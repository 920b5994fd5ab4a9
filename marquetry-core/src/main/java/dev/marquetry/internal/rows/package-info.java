/** Whole rows as plain Java values, for showing. Nothing that rewrites data goes through here. */
@NullMarked
package dev.marquetry.internal.rows;

import org.jspecify.annotations.NullMarked;
