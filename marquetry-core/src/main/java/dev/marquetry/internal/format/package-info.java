/** The seam between the engine and the format of the files that it writes. */
@NullMarked
package dev.marquetry.internal.format;

import org.jspecify.annotations.NullMarked;
