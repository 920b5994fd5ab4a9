/** The same jobs on a Spark cluster. */
@NullMarked
package dev.marquetry.spark;

import org.jspecify.annotations.NullMarked;
