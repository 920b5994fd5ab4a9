package dev.marquetry.internal.parquet.thrift;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.memory.ByteSource;
import dev.marquetry.internal.memory.Bytes;
import java.util.Arrays;

/**
 * A cursor over untrusted Thrift compact bytes. Any input gives a value or a corruption failure; no byte outside the
 * given range is read, and skipping allocates nothing. A structure is read as
 *
 * <pre>{@code
 * for (int tag = in.firstField(); tag != Tags.STOP; tag = in.nextField(tag)) {
 *     switch (tag) {
 *         case Tags.RowGroup.NUM_ROWS -> rows = in.readLong();
 *         default -> in.skip(tag);
 *     }
 * }
 * }</pre>
 */
public final class ThriftReader {
    /** Parquet's own structures nest eight deep. */
    private static final int MAX_DEPTH = 32;

    /** A list header holds a size below this; a larger one follows it as a varint. */
    static final int LONG_LIST = 15;

    private final byte[] bytes;
    private final int end;
    private int position;
    private boolean fieldIsTrue;
    private boolean exhausted;

    public ThriftReader(byte[] bytes, int offset, int length) {
        this.bytes = bytes;
        this.position = offset;
        this.end = offset + length;
    }

    /** Reads what remains of the source, without moving it. */
    public ThriftReader(ByteSource source) {
        this(source.array(), source.position(), source.remaining());
    }

    public int position() {
        return position;
    }

    public int remaining() {
        return end - position;
    }

    /** Whether a read failed only for want of more bytes. */
    public boolean exhausted() {
        return exhausted;
    }

    public byte[] copySince(int start) {
        return Arrays.copyOfRange(bytes, start, position);
    }

    public int firstField() {
        return nextField(Tags.STOP);
    }

    /** Reads the header of the field after {@code previousTag}, and returns its tag. */
    public int nextField(int previousTag) {
        int header = readByte();
        return (header & 0xF) == Tags.STOP ? Tags.STOP : tagOf(header, previousTag);
    }

    private int tagOf(int header, int previousTag) {
        int type = header & 0xF;
        int delta = header >> 4 & 0xF;
        int id = (short) (delta == 0 ? readInt() : (previousTag >> 4) + delta);
        fieldIsTrue = type == Tags.BOOL;
        return id * Tags.ID + (type == Tags.FALSE ? Tags.BOOL : type);
    }

    /**
     * Reads past the 64-bit fields that follow {@code previousTag}, and returns the tag of the first other field. Each is
     * stored at its field id in {@code numbers}, if that is in range. One loop is much quicker than two calls a field.
     */
    public int readLongFields(int previousTag, long[] numbers) {
        byte[] array = bytes;
        int id = previousTag >> 4;
        int at = position;
        // Short headers and numbers of up to four bytes, away from the end, need no checks and no calls.
        while (at < end - 5) {
            int header = array[at] & 0xFF;
            int type = header & 0xF;
            int next = id + (header >> 4);
            if (type == Tags.STOP || (type > Tags.I64 && header > 0xF && next <= Short.MAX_VALUE)) {
                position = at + 1;
                return type == Tags.STOP ? Tags.STOP : next * Tags.ID + type;
            }
            if (type != Tags.I64 || header <= 0xF || next < 0 || next >= numbers.length) {
                break;
            }
            // A branch for each byte lets the processor start on the next field, as a number's length seldom changes.
            int length = 1;
            int zigzag = array[at + 1];
            if (zigzag < 0) {
                length = 2;
                zigzag = (zigzag & 0x7F) | array[at + 2] << 7;
                if (zigzag < 0) {
                    length = 3;
                    zigzag = (zigzag & 0x3FFF) | array[at + 3] << 14;
                    if (zigzag < 0) {
                        length = 4;
                        zigzag = (zigzag & 0x1F_FFFF) | array[at + 4] << 21;
                        if (zigzag < 0) {
                            break;
                        }
                    }
                }
            }
            numbers[next] = (zigzag >>> 1) ^ -(zigzag & 1L);
            id = next;
            at += 1 + length;
        }
        position = at;
        int tag = nextField(id * Tags.ID);
        for (; (tag & 0xF) == Tags.I64; tag = nextField(tag)) {
            readLongOrSkip(tag, numbers);
        }
        return tag;
    }

    /** Stores a 64-bit field at its id in {@code numbers}, if that is in range, and skips any other. */
    public void readLongOrSkip(int tag, long[] numbers) {
        if ((tag & 0xF) == Tags.I64 && tag >= 0 && tag >> 4 < numbers.length) {
            numbers[tag >> 4] = readLong();
        } else {
            skip(tag);
        }
    }

    /** Moves past the next {@code length} bytes if they equal those at {@code earlier}, and there are any. */
    public boolean skipRepeat(int earlier, int length) {
        int at = position;
        int last = length - Long.BYTES;
        if (length == 0 || length > end - at || earlier + last < 0) {
            return false;
        }
        // The last word comes first. Of a short run, it begins with bytes that are shifted out.
        long difference = (Bytes.getLong(bytes, at + last) ^ Bytes.getLong(bytes, earlier + last))
                >>> (Math.max(0, -last) * Byte.SIZE);
        for (int i = 0; i < last; i += Long.BYTES) {
            difference |= Bytes.getLong(bytes, at + i) ^ Bytes.getLong(bytes, earlier + i);
        }
        position = difference == 0 ? at + length : at;
        return difference == 0;
    }

    /** Moves past some bytes if they come next. */
    public boolean skipIfNext(byte[] expected) {
        boolean next = expected.length <= remaining()
                && Arrays.equals(bytes, position, position + expected.length, expected, 0, expected.length);
        position += next ? expected.length : 0;
        return next;
    }

    /** Goes back to a position that was passed. */
    public void rewind(int earlier) {
        position = earlier;
    }

    /** Passes a structure, and returns one count in it, or -1. */
    public long readCountIn(int wantedTag) {
        long count = -1;
        for (int tag = firstField(); tag != Tags.STOP; tag = nextField(tag)) {
            if (tag == wantedTag) {
                count = Math.max(-1, readLong());
            } else {
                skip(tag);
            }
        }
        return count;
    }

    /** Skips the value of a union, and returns the tag of its member, or {@link Tags#STOP} if it has none. */
    public int readUnionTag() {
        int member = firstField();
        for (int tag = member; tag != Tags.STOP; tag = nextField(tag)) {
            skip(tag);
        }
        return member;
    }

    /** The value of the boolean field whose header was just read. */
    public boolean readBoolean() {
        return fieldIsTrue;
    }

    public boolean readBooleanElement() {
        return readByte() == Tags.BOOL;
    }

    public byte readByte() {
        if (position >= end) {
            throw endsEarly();
        }
        return bytes[position++];
    }

    public int readInt() {
        long value = readLong();
        if (value != (int) value) {
            throw malformed("a 32-bit number holds " + value);
        }
        return (int) value;
    }

    public long readLong() {
        long zigzag = readVarint();
        return (zigzag >>> 1) ^ -(zigzag & 1);
    }

    public byte[] readBinary() {
        int length = readSize();
        position += length;
        return copySince(position - length);
    }

    /** Reads the header of a list and returns its size, which is no more than the bytes that remain. */
    public int readListSize() {
        return listSize(readByte());
    }

    /** Reads the size of a list whose valid elements each take at least {@code elementBytes}. */
    public int readListSize(int elementBytes) {
        int size = readListSize();
        if ((long) size * elementBytes > remaining()) {
            throw endsEarly();
        }
        return size;
    }

    /** Skips the value of the field with this tag, or one list element of this type unless it is a boolean. */
    public void skip(int tag) {
        int type = tag & 0xF;
        if (type != Tags.BOOL) {
            position = skipValue(type, position, 0);
        }
    }

    public void skipStruct() {
        position = skipStruct(position, 1);
    }

    /**
     * Most of a wide footer passes through here, so the position stays in a register and the commonest types need no
     * call. Like the methods below, it returns the position after the value, which is never past the end.
     */
    private int skipStruct(int start, int depth) {
        byte[] array = bytes;
        int at = start;
        while (at < end) {
            int header = array[at++];
            int type = header & 0xF;
            if ((header & 0xF0) == 0 || type == Tags.STOP) {
                if (type == Tags.STOP) {
                    return at;
                }
                at = skipVarint(at);
            }
            if (type == Tags.BINARY) {
                int length = at < end ? array[at] : -1;
                at = length >= 0 && length < end - at ? at + 1 + length : skipBinary(at);
            } else if (type == Tags.I64 || type == Tags.I32) {
                at = at < end && array[at] >= 0 ? at + 1 : skipVarint(at);
            } else if (type > Tags.FALSE) {
                at = skipValue(type, at, depth);
            }
        }
        throw endsEarly();
    }

    private int skipValue(int type, int at, int depth) {
        if (depth > MAX_DEPTH) {
            throw malformed("structures nest more than " + MAX_DEPTH + " deep");
        }
        return switch (type) {
            case Tags.STRUCT -> skipStruct(at, depth + 1);
            case Tags.LIST, Tags.SET -> skipList(at, depth + 1);
            case Tags.I16, Tags.I32, Tags.I64 -> skipVarint(at);
            case Tags.BINARY -> skipBinary(at);
            case Tags.BOOL, Tags.FALSE, Tags.I8 -> skipBytes(at, 1);
            case Tags.DOUBLE -> skipBytes(at, 8);
            case Tags.UUID -> skipBytes(at, 16);
            case Tags.MAP -> skipMap(at, depth + 1);
            default -> throw malformed("type " + type + " does not exist");
        };
    }

    private int skipList(int start, int depth) {
        position = start;
        int header = readByte();
        int type = header & 0xF;
        int size = listSize(header);
        int at = position;
        for (; size > 0; size--) {
            at = type == Tags.I32 || type == Tags.I64 ? skipVarint(at) : skipValue(type, at, depth);
        }
        return at;
    }

    private int skipMap(int start, int depth) {
        position = start;
        int size = readSize();
        int types = size == 0 ? 0 : readByte();
        int at = position;
        for (; size > 0; size--) {
            at = skipValue(types & 0xF, skipValue(types >> 4 & 0xF, at, depth), depth);
        }
        return at;
    }

    private int skipVarint(int start) {
        int at = start;
        do {
            if (at >= end) {
                throw endsEarly();
            }
        } while (bytes[at++] < 0);
        return at;
    }

    private int skipBinary(int at) {
        if (at < end && bytes[at] >= 0) {
            return skipBytes(at + 1, bytes[at]);
        }
        position = at;
        int length = readSize();
        return position + length;
    }

    private int skipBytes(int at, int length) {
        if (length > end - at) {
            throw endsEarly();
        }
        return at + length;
    }

    private int listSize(int header) {
        int size = header >> 4 & 0xF;
        return size == LONG_LIST ? readSize() : size;
    }

    /** Reads a count of bytes or elements, each of which takes at least one of the bytes that remain. */
    private int readSize() {
        long size = readVarint();
        if (size < 0 || size > Integer.MAX_VALUE) {
            throw malformed("a length is negative");
        }
        if (size > remaining()) {
            throw endsEarly();
        }
        return (int) size;
    }

    private long readVarint() {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            byte next = readByte();
            value |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return value;
            }
        }
        throw malformed("a number is longer than 10 bytes");
    }

    private Failure endsEarly() {
        exhausted = true;
        return malformed("it ends inside a value");
    }

    private static Failure malformed(String problem) {
        return Failure.corrupt("the metadata is damaged: " + problem);
    }
}
