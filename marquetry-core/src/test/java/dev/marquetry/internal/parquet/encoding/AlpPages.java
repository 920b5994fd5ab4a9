package dev.marquetry.internal.parquet.encoding;

/** ALP pages spelled out from the specification, since no library at hand writes the encoding. */
public final class AlpPages {
    private AlpPages() {}

    /** Ten values in vectors of eight. */
    public static byte[] doubles() {
        return Pages.hex("00 00 03 0a000000"
                + "08000000 18000000" // offsets
                + "04 03 0000 070d000000000000 03 88c6fa" // e 4, f 3, base 3335, deltas 0 to 7 in 3 bits
                + "00 00 0100 f9ffffffffffffff 00" // base -7, no deltas
                + "0100 230100000000f07f"); // an exception at 1
    }

    /** Three values in one vector. */
    public static byte[] floats() {
        return Pages.hex("00 00 0a 03000000"
                + "04000000"
                + "02 01 0100 ffffffff 08 007c00" // e 2, f 1, base -1, deltas 0, 124 and 0
                + "0200 00000080");
    }
}
