package dev.marquetry.internal.memory;

import java.lang.reflect.Array;

/** The kinds of array that a budget pools. */
enum ArrayType {
    BYTE(Byte.BYTES),
    INT(Integer.BYTES),
    LONG(Long.BYTES),
    BOOLEAN(Byte.BYTES),
    FLOAT(Float.BYTES),
    DOUBLE(Double.BYTES);

    final int elementBytes;

    ArrayType(int elementBytes) {
        this.elementBytes = elementBytes;
    }

    static ArrayType of(Object array) {
        if (array instanceof byte[]) {
            return BYTE;
        } else if (array instanceof int[]) {
            return INT;
        } else if (array instanceof long[]) {
            return LONG;
        }
        return array instanceof double[] ? DOUBLE : array instanceof float[] ? FLOAT : BOOLEAN;
    }

    static long sizeOf(Object array) {
        return (long) Array.getLength(array) * of(array).elementBytes;
    }

    Object allocate(int length) {
        return switch (this) {
            case BYTE -> new byte[length];
            case INT -> new int[length];
            case LONG -> new long[length];
            case BOOLEAN -> new boolean[length];
            case FLOAT -> new float[length];
            case DOUBLE -> new double[length];
        };
    }
}
