/**
 * Rewrites Parquet data into the layout that makes it quick to query. Start at {@link dev.marquetry.Marquetry}.
 *
 * <p>This package is the whole API; everything under {@code dev.marquetry.internal} may change in any release.
 */
@NullMarked
package dev.marquetry;

import org.jspecify.annotations.NullMarked;
