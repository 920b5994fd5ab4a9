/** Pages: their headers, and the reading and writing of their contents. */
@NullMarked
package dev.marquetry.internal.parquet.page;

import org.jspecify.annotations.NullMarked;
