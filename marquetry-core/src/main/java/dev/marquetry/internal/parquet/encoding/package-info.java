/** The encodings of levels and values, as kernels that work on whole batches. */
@NullMarked
package dev.marquetry.internal.parquet.encoding;

import org.jspecify.annotations.NullMarked;
