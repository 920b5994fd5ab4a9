/** Storage for {@code s3://} locations. Having this module on the class path is all that a job needs. */
@NullMarked
package dev.marquetry.s3;

import org.jspecify.annotations.NullMarked;
