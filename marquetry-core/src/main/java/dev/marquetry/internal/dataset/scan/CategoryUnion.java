package dev.marquetry.internal.dataset.scan;

import dev.marquetry.internal.column.Binaries;
import dev.marquetry.internal.column.Categories;
import dev.marquetry.internal.column.DistinctValues;
import dev.marquetry.internal.memory.Arena;
import java.util.Arrays;

/**
 * Unites the dictionaries of one column. Their order holds while, of the list so far and the next dictionary, one
 * contains the other in order. Otherwise new categories go to the end, and no order is claimed.
 */
final class CategoryUnion implements AutoCloseable {
    /** A table's slots and the start of an entry, at their emptiest. */
    private static final int BYTES_PER_ENTRY = 72;

    private final Arena arena;
    private DistinctValues table;
    private boolean ordered;
    private boolean uniform = true;
    private boolean first = true;

    CategoryUnion(boolean declaredOrdered, Arena parent) {
        this.arena = parent.open();
        this.ordered = declaredOrdered;
        this.table = emptyTable();
    }

    /** About what it takes to number these values, here or in a writer. */
    static long cost(Binaries values) {
        return 2L * values.start(values.size()) + (long) BYTES_PER_ENTRY * values.size();
    }

    Binaries entries() {
        return (Binaries) table.entries();
    }

    /** Whether there has been a dictionary, and no other. Adding that again, at any later time, changes nothing. */
    boolean isUniform() {
        return uniform && !first;
    }

    boolean isExactly(Binaries dictionary) {
        Binaries known = entries();
        return Arrays.equals(
                known.data(), 0, known.start(known.size()), dictionary.data(), 0, dictionary.start(dictionary.size()));
    }

    void add(Binaries dictionary) {
        Binaries known = entries();
        boolean same = isExactly(dictionary);
        uniform &= same || first;
        first = false;
        if (same) {
            return;
        }
        if (containsInOrder(dictionary, known)) {
            arena.close();
            table = emptyTable();
        } else if (ordered) {
            ordered = containsInOrder(known, dictionary);
        }
        for (int i = 0; i < dictionary.size(); i++) {
            table.codeOf(dictionary.data(), dictionary.offset(i), dictionary.length(i));
        }
    }

    /** Takes in the known categories of later files. */
    void add(Categories later) {
        try (Arena scratch = arena.open()) {
            add((Binaries) later.numbered(scratch).entries());
        }
        ordered &= later.ordered();
        uniform &= later.uniform();
    }

    Categories result() {
        Binaries all = entries();
        return new Categories(Arrays.copyOf(all.data(), all.start(all.size())), all.size(), ordered, uniform);
    }

    @Override
    public void close() {
        arena.close();
    }

    private DistinctValues emptyTable() {
        return new DistinctValues(new Binaries(0, 0, arena), 0, arena);
    }

    private static boolean containsInOrder(Binaries whole, Binaries part) {
        int found = 0;
        for (int i = 0; i < whole.size() && found < part.size() && part.size() - found <= whole.size() - i; i++) {
            if (Arrays.equals(
                    whole.data(),
                    whole.start(i),
                    whole.start(i + 1),
                    part.data(),
                    part.start(found),
                    part.start(found + 1))) {
                found++;
            }
        }
        return found == part.size();
    }
}
