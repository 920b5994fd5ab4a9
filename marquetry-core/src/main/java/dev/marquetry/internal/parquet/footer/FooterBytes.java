package dev.marquetry.internal.parquet.footer;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.ByteSource;
import dev.marquetry.internal.memory.Bytes;
import dev.marquetry.internal.storage.InputFile;

/** Finds the footer of a file, or says what the file is instead. */
final class FooterBytes {
    static final int MAGIC_LENGTH = 4;

    /** {@code PAR1} and {@code PARE} as little-endian words. */
    private static final int MAGIC = 0x31524150;

    private static final int ENCRYPTED_MAGIC = 0x45524150;

    /** The start of {@code ARROW1}. */
    private static final int ARROW_MAGIC = 0x4F525241;

    /** The footer's length and the magic. */
    private static final int TRAILER_LENGTH = 8;

    /** Where reads are cheap, the first takes only this part of a small file, though no less than a typical footer. */
    private static final int FIRST_PART = 8;

    private static final int SHORTEST_FIRST_READ = 8 * 1024 - Arena.PADDING;

    private static final int MAX_LENGTH = 1 << 30;

    private FooterBytes() {}

    /** Reads the footer into the arena with one read, or with two if it is long. */
    static ByteSource read(InputFile file, Arena arena) {
        long fileLength = file.length();
        if (fileLength == 0) {
            throw Failure.corrupt("the file is empty (0 bytes), so its writer may have failed");
        }
        long worthwhile = file.isRemote() ? fileLength : Math.max(SHORTEST_FIRST_READ, fileLength / FIRST_PART);
        int tailLength = (int) Math.min(fileLength, Math.min(worthwhile, Footer.FIRST_READ));
        byte[] tail = arena.bytes(tailLength);
        file.read(fileLength - tailLength, tail, 0, tailLength);
        int magic = fileLength < MAGIC_LENGTH + TRAILER_LENGTH ? 0 : Bytes.getInt(tail, tailLength - MAGIC_LENGTH);
        if (magic != MAGIC) {
            throw magic == ENCRYPTED_MAGIC ? encrypted() : withoutFooter(file, tail);
        }
        int held = tailLength - TRAILER_LENGTH;
        int length = checkLength(Integer.toUnsignedLong(Bytes.getInt(tail, held)), fileLength);
        if (length <= held) {
            return new ByteSource(tail, held - length, length);
        }
        byte[] whole = arena.bytes(length);
        file.read(fileLength - TRAILER_LENGTH - length, whole, 0, length - held);
        System.arraycopy(tail, 0, whole, length - held, held);
        arena.release(tail);
        return new ByteSource(whole, 0, length);
    }

    static Failure encrypted() {
        return Failure.unsupported(
                "the file is encrypted, and Parquet encryption is not supported; decrypt it with the tool that wrote it");
    }

    private static int checkLength(long length, long fileLength) {
        if (length > fileLength - MAGIC_LENGTH - TRAILER_LENGTH) {
            throw Failure.corrupt("the footer declares " + length + " bytes in a file of " + fileLength);
        }
        if (length > MAX_LENGTH) {
            throw Failure.unsupported(
                    "the footer takes " + length + " bytes, and the limit is 1 GiB; write the data as several files");
        }
        return (int) length;
    }

    private static Failure withoutFooter(InputFile file, byte[] scratch) {
        if (file.length() >= MAGIC_LENGTH) {
            file.read(0, scratch, 0, MAGIC_LENGTH);
            int magic = Bytes.getInt(scratch, 0);
            if (magic == MAGIC || magic == ENCRYPTED_MAGIC) {
                return Failure.corrupt(
                        "the file starts as Parquet but has no footer, so it is truncated or still being written");
            }
            if (magic == ARROW_MAGIC) {
                return Failure.unsupported("this is an Arrow IPC file, and only Parquet files can be read;"
                        + " open it with an Arrow library");
            }
        }
        return Failure.corrupt("this is not a Parquet file: it neither starts nor ends with PAR1");
    }
}
