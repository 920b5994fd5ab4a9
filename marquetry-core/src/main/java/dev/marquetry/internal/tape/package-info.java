/** Bytes that wait: held in memory while the budget allows, and spilled to disk when it does not. */
@NullMarked
package dev.marquetry.internal.tape;

import org.jspecify.annotations.NullMarked;
