/** Where files live: one interface that a disk, an object store and HDFS can all honour. */
@NullMarked
package dev.marquetry.internal.storage;

import org.jspecify.annotations.NullMarked;
