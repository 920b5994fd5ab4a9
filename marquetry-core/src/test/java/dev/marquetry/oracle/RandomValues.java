package dev.marquetry.oracle;

import static dev.marquetry.oracle.RandomTable.oneOf;

import java.io.ByteArrayOutputStream;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;

/** The values of one column: few or many distinct ones, in runs or not, with the extremes of their type. */
final class RandomValues {
    private static final List<Long> EXTREMES =
            List.of(0L, 1L, -1L, 127L, 128L, -129L, 1L << 31, (1L << 31) - 1, Long.MIN_VALUE, Long.MAX_VALUE);
    private static final List<String> LETTERS =
            List.of("a", "b", "c", "\0", "\u007f", "é", "\ud7ff", "\uffff", "😀", "\udbff\udfff");
    private static final List<Byte> BYTES = List.of((byte) 0, (byte) 1, (byte) 0x7F, (byte) 0x80, (byte) 0xFF);

    private enum Spread {
        EVEN,
        ASCENDING,
        DESCENDING,
        /** The range grows with the rows, so that integers that were narrowed must be widened. */
        WIDENING
    }

    private final Random random;
    private final PrimitiveType type;
    private final ValueOrder order;
    private final int rows;
    private final int runLength;
    private final Spread spread;
    private final int bits;
    private final long base;
    private final boolean extremes;
    private final boolean wellFormed;
    private final int longest;
    private final byte[] prefix;
    private final List<byte[]> pool = new ArrayList<>();
    private final int poolSize;

    /** Values are drawn from the pool until this many have been, and are fresh after that, or the reverse. */
    private final int change;

    private final boolean poolFirst;
    private int count;
    private byte[] current;

    RandomValues(Random random, PrimitiveType type, int rows) {
        this.random = random;
        this.type = type;
        this.order = ValueOrder.of(type);
        this.rows = Math.max(1, rows);
        this.runLength = oneOf(random, List.of(1, 1, 1, 1, 4, 100, 3000));
        this.spread = Spread.values()[random.nextBoolean() ? 0 : random.nextInt(Spread.values().length)];
        this.bits = oneOf(random, List.of(3, 8, 9, 16, 17, 24, 33, 56, 64));
        this.base = oneOf(random, List.of(0L, 0L, -100L, 1_700_000_000L, random.nextLong(), Long.MAX_VALUE - 100));
        this.extremes = random.nextInt(3) == 0;
        this.wellFormed = random.nextInt(5) > 0;
        this.longest = oneOf(random, List.of(2, 6, 9, 20, 20, 70));
        this.prefix = letters(oneOf(random, List.of(0, 0, 0, 3, 7, 15, 60, 126)));
        this.poolSize = oneOf(random, List.of(1, 2, 7, 7, 200, 300, 5000));
        this.change = random.nextInt(4) == 0 ? random.nextInt(this.rows) : Integer.MAX_VALUE;
        this.poolFirst = random.nextInt(5) < 3;
    }

    byte[] next() {
        if (current == null || random.nextInt(runLength) == 0) {
            current = (count < change) == poolFirst ? pooled() : fresh();
        }
        count++;
        return current;
    }

    private byte[] pooled() {
        int index = random.nextInt(poolSize);
        if (index < pool.size()) {
            return pool.get(index);
        }
        pool.add(fresh());
        return pool.get(pool.size() - 1);
    }

    private byte[] fresh() {
        return switch (type.getPrimitiveTypeName()) {
            case BOOLEAN -> Plain.number(number() & 1, 1);
            case INT32 -> Plain.number(narrowed(number()), Integer.BYTES);
            case INT64 -> Plain.int64(number());
            case INT96 -> Plain.int96(2_440_588 * oneOf(random, List.of(1, 1, 1, -1)) + random.nextInt(2), number());
            case FLOAT -> floating(Float.BYTES, 23, Float.floatToRawIntBits(number() / 8f));
            case DOUBLE -> floating(Double.BYTES, 52, Double.doubleToRawLongBits(number() / 8.0));
            case BINARY -> order == ValueOrder.DECIMAL ? decimal(1 + random.nextInt(15)) : string();
            case FIXED_LEN_BYTE_ARRAY ->
                switch (order) {
                    case FLOATING -> floating(2, 10, number() & 0xBFFF);
                    case DECIMAL -> decimal(type.getTypeLength());
                    default -> Arrays.copyOf(string(), type.getTypeLength());
                };
        };
    }

    private boolean isExtreme() {
        return extremes && random.nextInt(pool.size() < 8 ? 3 : 40) == 0;
    }

    private long number() {
        if (isExtreme()) {
            return oneOf(random, EXTREMES);
        }
        return base
                + switch (spread) {
                    case EVEN -> random.nextLong() >>> -bits;
                    case ASCENDING -> count;
                    case DESCENDING -> -3L * count;
                    case WIDENING -> random.nextLong() >> (63 - Math.min(63, (long) count * bits / rows));
                };
    }

    private long narrowed(long number) {
        if (!(type.getLogicalTypeAnnotation() instanceof IntLogicalTypeAnnotation integer)) {
            return number;
        }
        int spare = Long.SIZE - integer.getBitWidth();
        return integer.isSigned() ? number << spare >> spare : number << spare >>> spare;
    }

    /** The extremes are both zeros, the least subnormals, the infinities, and NaNs of either sign with payloads. */
    private byte[] floating(int width, int fractionBits, long usual) {
        long sign = 1L << (8 * width - 1);
        long infinity = (sign - 1) >> fractionBits << fractionBits;
        long nan = infinity | 1L << (fractionBits - 1) | random.nextInt(100);
        long special = oneOf(random, List.of(0L, 0L, 1L, infinity, wellFormed && bits < 17 ? 0 : nan));
        return Plain.number(isExtreme() ? special | (random.nextBoolean() ? sign : 0) : usual, width);
    }

    /** Equal numbers come in different lengths where the type allows. */
    private byte[] decimal(int length) {
        BigInteger number = BigInteger.valueOf(number()).shiftLeft(bits == 64 ? random.nextInt(50) : 0);
        byte[] bytes = new byte[length];
        for (int i = 0; i < length; i++) {
            bytes[length - 1 - i] = number.shiftRight(8 * i).byteValue();
        }
        return bytes;
    }

    private byte[] string() {
        ByteArrayOutputStream string = new ByteArrayOutputStream();
        if (isExtreme()) {
            return letters(oneOf(random, List.of(0, 0, 0, 0, 1, 130, random.nextInt(rows) < 40 ? 5000 : 8)));
        }
        string.writeBytes(prefix);
        if (spread != Spread.EVEN) {
            string.writeBytes(Plain.text(Long.toHexString(number())));
        }
        string.writeBytes(letters(random.nextInt(longest + 1)));
        return string.toByteArray();
    }

    /** About {@code length} bytes from a small alphabet: UTF-8 for most text, and for the rest bytes that are not. */
    private byte[] letters(int length) {
        boolean text = wellFormed && LogicalTypeAnnotation.stringType().equals(type.getLogicalTypeAnnotation());
        ByteArrayOutputStream letters = new ByteArrayOutputStream();
        while (letters.size() < length) {
            if (text) {
                letters.writeBytes(Plain.text(oneOf(random, LETTERS)));
            } else {
                letters.write(oneOf(random, BYTES));
            }
        }
        return letters.toByteArray();
    }
}
