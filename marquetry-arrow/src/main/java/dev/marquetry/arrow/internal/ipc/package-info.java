/** Arrow's IPC messages, on the heap and under a job's budget. */
@NullMarked
package dev.marquetry.arrow.internal.ipc;

import org.jspecify.annotations.NullMarked;
