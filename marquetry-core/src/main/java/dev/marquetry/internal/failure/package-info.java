/** The one exception that every layer throws, and the public API translates. */
@NullMarked
package dev.marquetry.internal.failure;

import org.jspecify.annotations.NullMarked;
