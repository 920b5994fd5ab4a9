/** The Thrift compact protocol, and the numbers of the fields that Parquet stores in it. */
@NullMarked
package dev.marquetry.internal.parquet.thrift;

import org.jspecify.annotations.NullMarked;
