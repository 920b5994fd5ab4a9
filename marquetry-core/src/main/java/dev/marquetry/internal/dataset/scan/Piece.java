package dev.marquetry.internal.dataset.scan;

import dev.marquetry.internal.fetch.FileQueue;

/** The rows of one file that lie in a stripe: from {@code first} up to, but not including, {@code end}. */
record Piece(DataFile file, long first, long end) {
    long rows() {
        return end - first;
    }

    boolean isWholeFile() {
        return rows() == file.rows();
    }

    boolean isReadAtOnce() {
        return isWholeFile() && file.entry().length() <= FileQueue.SMALL_FILE_BYTES;
    }

    /** The memory that it takes while its stripe is open. */
    long heldBytes() {
        return file.summary().footerBytes() + (isReadAtOnce() ? file.entry().length() : 0);
    }
}
