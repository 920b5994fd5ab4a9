/** Proves a rewrite: the same rows, in the order asked for, under metadata that is true. Start at {@code Verification}. */
@NullMarked
package dev.marquetry.internal.verify;

import org.jspecify.annotations.NullMarked;
