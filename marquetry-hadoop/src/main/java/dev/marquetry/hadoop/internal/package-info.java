/** The core's storage on Hadoop's file systems. Not part of the API. */
@NullMarked
package dev.marquetry.hadoop.internal;

import org.jspecify.annotations.NullMarked;
