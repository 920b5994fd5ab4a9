package dev.marquetry.internal.parquet.bloom;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.ByteSink;
import dev.marquetry.internal.memory.ByteSource;
import dev.marquetry.internal.memory.Bytes;
import dev.marquetry.internal.parquet.thrift.Tags;
import dev.marquetry.internal.parquet.thrift.ThriftReader;
import dev.marquetry.internal.parquet.thrift.ThriftWriter;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.PhysicalType;
import java.util.Arrays;
import net.jpountz.xxhash.XXHash64;
import net.jpountz.xxhash.XXHashFactory;

/** A split-block bloom filter: a value's hash picks one block of eight words, and one bit in each of its words. */
public final class BloomFilter {
    /** More than a header takes. */
    public static final int HEADER_BYTES = 64;

    private static final double FALSE_POSITIVE_RATE = 0.01;
    private static final double BITS_PER_VALUE = 10.5;
    private static final int BLOCK_BYTES = 32;
    private static final int MAX_BYTES = 128 << 20;
    private static final int[] SALTS = {
        0x47b6137b, 0x44974d91, 0x8824ad5b, 0xa2b7289d, 0x705495c7, 0x2df1424b, 0x9efc4947, 0x5c6bfb31
    };

    /** The Java form, because a native call costs more than hashing a typical value. */
    private static final XXHash64 HASH = XXHashFactory.safeInstance().hash64();

    // The header's fields. Each of its three unions has one member so far: split blocks, XXH64, no compression.
    private static final int NUM_BYTES = Tags.ID + Tags.I32;
    private static final int ALGORITHM = 2 * Tags.ID + Tags.STRUCT;
    private static final int HASH_FUNCTION = 3 * Tags.ID + Tags.STRUCT;
    private static final int COMPRESSION = 4 * Tags.ID + Tags.STRUCT;
    private static final int FIRST_MEMBER = Tags.ID + Tags.STRUCT;

    private final byte[] bits;
    private final int start;
    private int blocks;

    private BloomFilter(byte[] bits, int start, int length) {
        this.bits = bits;
        this.start = start;
        this.blocks = length / BLOCK_BYTES;
    }

    /** An empty filter for 1% false positives. Its size is a power of two, because Arrow C++ refuses any other. */
    public static BloomFilter forDistinctValues(long distinctAtMost, Arena arena) {
        int length = BLOCK_BYTES;
        while (length < MAX_BYTES && length < (double) distinctAtMost * BITS_PER_VALUE / Byte.SIZE) {
            length *= 2;
        }
        byte[] bits = arena.bytes(length);
        Arrays.fill(bits, 0, length, (byte) 0);
        return new BloomFilter(bits, 0, length);
    }

    /** Enough bytes to {@link #read} a filter whose length an older footer leaves to the first field of its header. */
    public static long measure(ByteSource header) {
        ThriftReader in = new ThriftReader(header);
        long length = in.firstField() == NUM_BYTES ? Math.max(0, in.readInt()) : 0;
        return length + HEADER_BYTES;
    }

    /** Consumes a header and its bitset. The filter looks at the source's array, without copying it. */
    public static BloomFilter read(ByteSource source) {
        ThriftReader header = new ThriftReader(source);
        int length = 0;
        for (int tag = header.firstField(); tag != Tags.STOP; tag = header.nextField(tag)) {
            switch (tag) {
                case NUM_BYTES -> length = header.readInt();
                case ALGORITHM, HASH_FUNCTION, COMPRESSION -> {
                    if (header.readUnionTag() != FIRST_MEMBER) {
                        throw Failure.unsupported("a bloom filter has an unknown algorithm, hash or compression");
                    }
                }
                default -> header.skip(tag);
            }
        }
        if (length <= 0 || length % BLOCK_BYTES != 0) {
            throw Failure.corrupt("a bloom filter cannot have " + length + " bytes");
        }
        source.skip(header.position() - source.position());
        return new BloomFilter(source.array(), source.skip(length), length);
    }

    /** Adds a page or a dictionary of PLAIN values, of any type but BOOLEAN. The source is left where it was. */
    public void addPlain(Column column, ByteSource plain, int count) {
        if (column.type() == PhysicalType.BOOLEAN) {
            throw Failure.usage("a BOOLEAN column cannot have a bloom filter; its statistics say as much");
        }
        boolean hasLengths = column.type() == PhysicalType.BYTE_ARRAY;
        byte[] values = plain.array();
        int position = plain.position();
        int length = column.typeLength();
        for (int i = 0; i < count; i++) {
            if (hasLengths) {
                length = Bytes.getInt(values, position);
                position += Integer.BYTES;
            }
            add(HASH.hash(values, position, length, 0));
            position += length;
        }
    }

    /** Looks for a value in its PLAIN form, less the length prefix of a BYTE_ARRAY. */
    public boolean mightContain(byte[] value, int offset, int length) {
        long hash = HASH.hash(value, offset, length, 0);
        int block = blockStart(hash);
        int missing = 0;
        for (int word = 0; word < SALTS.length; word++) {
            missing |= bit(hash, word) & ~Bytes.getInt(bits, block + word * Integer.BYTES);
        }
        return missing == 0;
    }

    /** Appends the header and the bitset, first halved for as long as its real contents keep 1% false positives. */
    public void write(ByteSink out) {
        while (blocks % 2 == 0 && foldedFalsePositiveRate() <= FALSE_POSITIVE_RATE) {
            fold();
        }
        ThriftWriter header = new ThriftWriter(out);
        header.writeNumber(NUM_BYTES, (long) blocks * BLOCK_BYTES);
        for (int union : new int[] {ALGORITHM, HASH_FUNCTION, COMPRESSION}) {
            header.beginStruct(union);
            header.writeEmptyStruct(FIRST_MEMBER);
            header.endStruct();
        }
        header.endStruct();
        out.write(bits, start, blocks * BLOCK_BYTES);
    }

    private void add(long hash) {
        int block = blockStart(hash);
        for (int word = 0; word < SALTS.length; word++) {
            int at = block + word * Integer.BYTES;
            Bytes.putInt(bits, at, Bytes.getInt(bits, at) | bit(hash, word));
        }
    }

    private int blockStart(long hash) {
        return start + (int) (((hash >>> Integer.SIZE) * blocks) >>> Integer.SIZE) * BLOCK_BYTES;
    }

    private static int bit(long hash, int word) {
        return 1 << (((int) hash * SALTS[word]) >>> 27);
    }

    /** A hash's top bits pick its block, so with half as many blocks it lands in the union of two neighbours. */
    private void fold() {
        blocks /= 2;
        for (int block = 0; block < blocks; block++) {
            for (int word = 0; word < SALTS.length; word++) {
                Bytes.putInt(bits, start + block * BLOCK_BYTES + word * Integer.BYTES, foldedWord(block, word));
            }
        }
    }

    /** The chance that a random hash would find its eight bits set, averaged over the folded blocks. */
    private double foldedFalsePositiveRate() {
        int foldedBlocks = blocks / 2;
        double sum = 0;
        for (int block = 0; block < foldedBlocks; block++) {
            long matches = 1;
            for (int word = 0; word < SALTS.length; word++) {
                matches *= Integer.bitCount(foldedWord(block, word));
            }
            sum += (double) matches;
        }
        return sum / Math.pow(Integer.SIZE, SALTS.length) / foldedBlocks;
    }

    private int foldedWord(int foldedBlock, int word) {
        int at = start + 2 * foldedBlock * BLOCK_BYTES + word * Integer.BYTES;
        return Bytes.getInt(bits, at) | Bytes.getInt(bits, at + BLOCK_BYTES);
    }
}
