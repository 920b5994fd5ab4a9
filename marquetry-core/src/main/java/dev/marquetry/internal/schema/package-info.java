/** The tree of fields that a Parquet file declares, its leaf columns, and the names that users give them. */
@NullMarked
package dev.marquetry.internal.schema;

import org.jspecify.annotations.NullMarked;
