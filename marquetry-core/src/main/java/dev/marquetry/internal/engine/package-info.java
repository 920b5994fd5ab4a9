/** The one engine: it orders blocks of rows into runs, cuts the runs into row groups, and encodes those. */
@NullMarked
package dev.marquetry.internal.engine;

import org.jspecify.annotations.NullMarked;
