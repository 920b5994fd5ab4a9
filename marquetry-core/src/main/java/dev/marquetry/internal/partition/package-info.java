/** Partition keys and their transforms, and the column that gives each row the number of its partition. */
@NullMarked
package dev.marquetry.internal.partition;

import org.jspecify.annotations.NullMarked;
