/** The metadata at the end of a Parquet file: the footer and the page indexes, read and written. */
@NullMarked
package dev.marquetry.internal.parquet.footer;

import org.jspecify.annotations.NullMarked;
