/** Reads and writes any Hadoop file system, such as hdfs://. */
@NullMarked
package dev.marquetry.hadoop;

import org.jspecify.annotations.NullMarked;
