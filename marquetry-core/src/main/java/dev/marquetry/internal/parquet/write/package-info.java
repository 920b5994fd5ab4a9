/** Writing a vector as a column chunk: choosing its encoding, cutting pages and working out their bounds. */
@NullMarked
package dev.marquetry.internal.parquet.write;

import org.jspecify.annotations.NullMarked;
