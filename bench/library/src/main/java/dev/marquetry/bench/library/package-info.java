/** One small program for each library and task. A scan prints its checksum, and a write prints its seconds. */
@NullMarked
package dev.marquetry.bench.library;

import org.jspecify.annotations.NullMarked;
