/**
 * The row filter. Its text is parsed into an {@link Expression} and bound to a schema as a {@link Condition}, which
 * folders, statistics and indexes each reduce before any row is tested.
 */
@NullMarked
package dev.marquetry.internal.filter;

import org.jspecify.annotations.NullMarked;
