/** Columns in memory, kept physical: levels, narrowed integers, run lengths, dictionary codes and PLAIN bytes. */
@NullMarked
package dev.marquetry.internal.column;

import org.jspecify.annotations.NullMarked;
