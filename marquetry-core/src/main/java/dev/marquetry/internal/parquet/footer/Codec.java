package dev.marquetry.internal.parquet.footer;

import dev.marquetry.internal.failure.Failure;

/** How the pages of a column chunk are compressed. */
public enum Codec {
    UNCOMPRESSED(0),
    SNAPPY(1),
    GZIP(2),
    LZO(3),
    BROTLI(4),
    LZ4(5),
    ZSTD(6),
    LZ4_RAW(7);

    private static final Codec[] BY_ID = values();

    private final int id;

    Codec(int id) {
        this.id = id;
    }

    public static Codec of(int id) {
        if (id < 0 || id >= BY_ID.length) {
            throw Failure.unsupported("compression codec " + id + " is unknown; write the file with another codec");
        }
        return BY_ID[id];
    }

    /** The number that stands for this codec in a file. */
    public int id() {
        return id;
    }
}
