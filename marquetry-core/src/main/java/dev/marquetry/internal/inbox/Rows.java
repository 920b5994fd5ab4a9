package dev.marquetry.internal.inbox;

import dev.marquetry.internal.batch.LeafTarget;
import dev.marquetry.internal.memory.Arena;
import java.util.List;

/** A batch as its owner holds it. It is read only while it is being written. Ranges exclude their end. */
public interface Rows {
    int count();

    /** What a range weighs in all columns: 8 bytes for each entry, and the bytes of binary values. It may be more. */
    long bytes(int from, int to);

    /** Appends a range of rows to a vector for each leaf. What it borrows from {@code scratch} it releases. */
    void appendTo(List<LeafTarget> targets, int from, int to, Arena scratch);
}
