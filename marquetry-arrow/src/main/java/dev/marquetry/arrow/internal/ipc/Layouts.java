package dev.marquetry.arrow.internal.ipc;

import dev.marquetry.internal.metadata.ArrowType;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.apache.arrow.flatbuf.DateUnit;
import org.apache.arrow.flatbuf.Type;

/** How Arrow lays out the values of each type. */
public final class Layouts {
    /** A view is a length, then either the value or its first bytes, the number of its buffer and its offset there. */
    public static final int VIEW_BYTES = 16;

    public static final int INLINE_BYTES = 12;

    private Layouts() {}

    /** The bytes of one value; 0 where they vary, and for booleans. */
    public static int width(ArrowType type) {
        return switch (type.id()) {
            case Type.Int -> type.first() / Byte.SIZE;
            case Type.FloatingPoint -> Short.BYTES << type.first();
            case Type.Decimal -> type.third() / Byte.SIZE;
            case Type.Date -> type.first() == DateUnit.DAY ? Integer.BYTES : Long.BYTES;
            case Type.Time -> type.second() / Byte.SIZE;
            case Type.Timestamp, Type.Duration -> Long.BYTES;
            case Type.FixedSizeBinary -> type.first();
            default -> 0;
        };
    }

    /** The bytes of one offset, or 0 for a type that has none. */
    public static int offsetWidth(ArrowType type) {
        return switch (type.id()) {
            case Type.Utf8, Type.Binary, Type.List, Type.ListView, Type.Map -> Integer.BYTES;
            case Type.LargeUtf8, Type.LargeBinary, Type.LargeList, Type.LargeListView -> Long.BYTES;
            default -> 0;
        };
    }

    public static boolean hasViews(ArrowType type) {
        return type.id() == Type.Utf8View || type.id() == Type.BinaryView;
    }

    /** Whether each list has an offset and a size of its own. */
    public static boolean isListView(ArrowType type) {
        return type.id() == Type.ListView || type.id() == Type.LargeListView;
    }

    public static boolean isText(ArrowType type) {
        return type.id() == Type.Utf8 || type.id() == Type.LargeUtf8 || type.id() == Type.Utf8View;
    }

    public static boolean isBinary(ArrowType type) {
        return type.id() == Type.Binary || type.id() == Type.LargeBinary || type.id() == Type.BinaryView;
    }

    public static ByteBuffer wrap(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    public static int bitmapBytes(int slots) {
        return (int) ((slots + 7L) >>> 3);
    }

    public static void set(byte[] bitmap, int slot) {
        bitmap[slot >>> 3] |= (byte) (1 << (slot & 7));
    }
}
