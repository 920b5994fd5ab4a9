/** Page compression. A codec's library is loaded only when a page needs it. */
@NullMarked
package dev.marquetry.internal.parquet.codec;

import org.jspecify.annotations.NullMarked;
