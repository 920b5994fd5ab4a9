package dev.marquetry.internal.dataset.scan;

/** The rows of one file that lie in a stripe: from {@code first} up to, but not including, {@code end}. */
record Piece(DataFile file, long first, long end) {
    /** Up to this length, one read of a whole file is cheaper than one for each chunk, and frees its descriptor. */
    private static final int SMALL_FILE_BYTES = 1 << 20;

    long rows() {
        return end - first;
    }

    boolean isWholeFile() {
        return rows() == file.rows();
    }

    boolean isReadAtOnce() {
        return isWholeFile() && file.entry().length() <= SMALL_FILE_BYTES;
    }

    /** The memory that it takes while its stripe is open. */
    long heldBytes() {
        return file.summary().footerBytes() + (isReadAtOnce() ? file.entry().length() : 0);
    }
}
