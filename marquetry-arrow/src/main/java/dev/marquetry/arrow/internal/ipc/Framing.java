package dev.marquetry.arrow.internal.ipc;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** What stands around the messages of a stream or a file. */
final class Framing {
    static final int CONTINUATION = -1;

    /** The continuation word and the length of the metadata. */
    static final int PREFIX_BYTES = 2 * Integer.BYTES;

    /** Room for the schema or the buffer list of over 100,000 columns. */
    static final int MAX_METADATA_BYTES = 32 << 20;

    /** Of every buffer in a file, as the format advises: a reader that maps it can use any type where it lies. */
    static final int ALIGNMENT = 64;

    static final byte[] MAGIC = {'A', 'R', 'R', 'O', 'W', '1'};

    private Framing() {}

    static long aligned(long length) {
        return (length + ALIGNMENT - 1) & -ALIGNMENT;
    }

    /** A message's metadata after {@code lead} spare bytes and its prefix, padded to the alignment. */
    static byte[] frame(ByteBuffer metadata, int lead) {
        ByteBuffer framed = ByteBuffer.allocate((int) aligned((long) lead + PREFIX_BYTES + metadata.remaining()))
                .order(ByteOrder.LITTLE_ENDIAN);
        framed.position(lead).putInt(CONTINUATION).putInt(framed.capacity() - lead - PREFIX_BYTES);
        return framed.put(metadata).array();
    }
}
