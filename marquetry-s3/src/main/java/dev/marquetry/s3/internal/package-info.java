/**
 * S3 behind the core's storage interface. A staged file is an incomplete upload to its final key, and a small object
 * under its staged name, the handle, that says how to complete or abort it.
 */
@NullMarked
package dev.marquetry.s3.internal;

import org.jspecify.annotations.NullMarked;
