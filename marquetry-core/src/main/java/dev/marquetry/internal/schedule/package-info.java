/** What a cluster must offer to run a job: tasks and a shuffle, both in plain bytes. */
@NullMarked
package dev.marquetry.internal.schedule;

import org.jspecify.annotations.NullMarked;
