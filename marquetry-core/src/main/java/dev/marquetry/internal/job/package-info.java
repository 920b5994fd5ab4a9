/** The jobs: each checks its settings, opens its input and output, and wires them to the engine. */
@NullMarked
package dev.marquetry.internal.job;

import org.jspecify.annotations.NullMarked;
