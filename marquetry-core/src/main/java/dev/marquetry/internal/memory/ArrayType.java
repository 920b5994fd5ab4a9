package dev.marquetry.internal.memory;

import java.lang.reflect.Array;

/** The kinds of array that a budget pools. */
enum ArrayType {
    BYTE(Byte.BYTES),
    INT(Integer.BYTES),
    LONG(Long.BYTES);

    final int elementBytes;

    ArrayType(int elementBytes) {
        this.elementBytes = elementBytes;
    }

    static ArrayType of(Object array) {
        return array instanceof byte[] ? BYTE : array instanceof int[] ? INT : LONG;
    }

    static long sizeOf(Object array) {
        return (long) Array.getLength(array) * of(array).elementBytes;
    }

    Object allocate(int length) {
        return switch (this) {
            case BYTE -> new byte[length];
            case INT -> new int[length];
            case LONG -> new long[length];
        };
    }
}
