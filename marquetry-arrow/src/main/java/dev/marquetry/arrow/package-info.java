/**
 * Arrow Java's batches in and out: {@link dev.marquetry.arrow.DatasetReader} reads a dataset as an {@code ArrowReader},
 * and {@link dev.marquetry.arrow.ArrowSink} sorts, partitions and writes the batches that it is given. With this module
 * on the class path, jobs also write {@link dev.marquetry.Format#ARROW} and read IPC streams.
 */
@NullMarked
package dev.marquetry.arrow;

import org.jspecify.annotations.NullMarked;
