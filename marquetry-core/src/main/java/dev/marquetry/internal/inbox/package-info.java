/** Rows that a program pushes, on their way from its thread to the engine. */
@NullMarked
package dev.marquetry.internal.inbox;

import org.jspecify.annotations.NullMarked;
