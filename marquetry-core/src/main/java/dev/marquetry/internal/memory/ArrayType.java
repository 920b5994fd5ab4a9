package dev.marquetry.internal.memory;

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
        ArrayType type = of(array);
        return (long) type.lengthOf(array) * type.elementBytes;
    }

    /** Not by reflection, which is a native call until the optimising compiler has replaced it. */
    int lengthOf(Object array) {
        return switch (this) {
            case BYTE -> ((byte[]) array).length;
            case INT -> ((int[]) array).length;
            case LONG -> ((long[]) array).length;
            case BOOLEAN -> ((boolean[]) array).length;
            case FLOAT -> ((float[]) array).length;
            case DOUBLE -> ((double[]) array).length;
        };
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
