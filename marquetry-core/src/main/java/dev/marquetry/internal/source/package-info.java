/** What the engine asks of its input: rows in stripes, read one column at a time. */
@NullMarked
package dev.marquetry.internal.source;

import org.jspecify.annotations.NullMarked;
