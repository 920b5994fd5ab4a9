package dev.marquetry.internal.schema;

import dev.marquetry.internal.failure.Failure;

/** How the values of a column are stored. */
public enum PhysicalType {
    BOOLEAN(0),
    INT32(1),
    INT64(2),
    INT96(3),
    FLOAT(4),
    DOUBLE(5),
    BYTE_ARRAY(6),
    FIXED_LEN_BYTE_ARRAY(7);

    private static final PhysicalType[] BY_ID = values();

    private final int id;

    PhysicalType(int id) {
        this.id = id;
    }

    public static PhysicalType of(int id) {
        if (id < 0 || id >= BY_ID.length) {
            throw Failure.corrupt("physical type " + id + " does not exist");
        }
        return BY_ID[id];
    }

    /** The number that stands for this type in a file. */
    public int id() {
        return id;
    }
}
