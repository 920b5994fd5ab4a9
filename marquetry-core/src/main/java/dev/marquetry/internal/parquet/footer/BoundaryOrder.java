package dev.marquetry.internal.parquet.footer;

/** Whether the minimums and the maximums of a chunk's pages both rise, or both fall. */
public enum BoundaryOrder {
    UNORDERED(0),
    ASCENDING(1),
    DESCENDING(2);

    private final int id;

    BoundaryOrder(int id) {
        this.id = id;
    }

    /** An unknown order promises nothing. */
    static BoundaryOrder of(int id) {
        return id == ASCENDING.id ? ASCENDING : id == DESCENDING.id ? DESCENDING : UNORDERED;
    }

    int id() {
        return id;
    }
}
