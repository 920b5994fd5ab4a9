/**
 * Carries footer keys through a rewrite, and mends those that it makes false. Start at {@link
 * dev.marquetry.internal.metadata.FooterKeys}.
 */
@NullMarked
package dev.marquetry.internal.metadata;

import org.jspecify.annotations.NullMarked;
