/** Reads and writes s3:// locations. */
@NullMarked
package dev.marquetry.s3;

import org.jspecify.annotations.NullMarked;
