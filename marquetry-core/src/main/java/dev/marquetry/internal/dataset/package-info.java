/** The one layer through which every job opens its input. */
@NullMarked
package dev.marquetry.internal.dataset;

import org.jspecify.annotations.NullMarked;
