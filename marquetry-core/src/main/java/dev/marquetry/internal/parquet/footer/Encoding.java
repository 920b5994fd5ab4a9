package dev.marquetry.internal.parquet.footer;

import dev.marquetry.internal.failure.Failure;

/** How the values or levels of a page are laid out. */
public enum Encoding {
    PLAIN(0),
    PLAIN_DICTIONARY(2),
    RLE(3),
    BIT_PACKED(4),
    DELTA_BINARY_PACKED(5),
    DELTA_LENGTH_BYTE_ARRAY(6),
    DELTA_BYTE_ARRAY(7),
    RLE_DICTIONARY(8),
    BYTE_STREAM_SPLIT(9),
    ALP(10);

    private static final Encoding[] ALL = values();

    private final int id;

    Encoding(int id) {
        this.id = id;
    }

    public static Encoding of(int id) {
        for (Encoding encoding : ALL) {
            if (encoding.id == id) {
                return encoding;
            }
        }
        throw Failure.unsupported("encoding " + id + " is unknown; write the file with another encoding");
    }

    /** The number that stands for this encoding in a file. */
    public int id() {
        return id;
    }

    public boolean indexesDictionary() {
        return this == RLE_DICTIONARY || this == PLAIN_DICTIONARY;
    }
}
