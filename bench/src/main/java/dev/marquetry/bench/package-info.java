/**
 * Times the {@code marquetry} command against its peers. {@link dev.marquetry.bench.Workloads} lists what can be run,
 * and {@link dev.marquetry.bench.Race} is the method. Marquetry is only ever a child process, so none of its code takes
 * part in judging its output.
 */
@NullMarked
package dev.marquetry.bench;

import org.jspecify.annotations.NullMarked;
