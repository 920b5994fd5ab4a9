package dev.marquetry.internal.engine;

import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.tape.Tapes;
import dev.marquetry.internal.work.Resources;
import dev.marquetry.internal.work.Workers;

/** What the engine's steps share. */
record Context(Plan plan, Columns columns, Sizes sizes, Tapes tapes, Resources resources) {
    Arena arena() {
        return resources.budget().open();
    }

    Workers workers() {
        return resources.workers();
    }
}
