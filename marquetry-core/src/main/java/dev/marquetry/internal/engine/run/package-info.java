/** Runs: ordered rows that wait on tapes, column by column, and can be read back by any range of rows. */
@NullMarked
package dev.marquetry.internal.engine.run;

import org.jspecify.annotations.NullMarked;
