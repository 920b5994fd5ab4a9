/** Turns what users type as input into files. */
@NullMarked
package dev.marquetry.internal.dataset.listing;

import org.jspecify.annotations.NullMarked;
