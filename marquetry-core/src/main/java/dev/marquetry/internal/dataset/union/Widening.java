package dev.marquetry.internal.dataset.union;

import dev.marquetry.internal.column.Binaries;
import dev.marquetry.internal.column.Integers;
import dev.marquetry.internal.column.Runs;
import dev.marquetry.internal.column.Values;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.schema.LogicalType;
import dev.marquetry.internal.schema.PhysicalType;
import dev.marquetry.internal.schema.SchemaElement;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Turns a file's values into those of a wider type. */
public sealed interface Widening {
    /** Appends all of a vector's values, without their levels. */
    void append(Vector source, Vector target, Arena scratch);

    /** Null where the values stay as they are, as signed integers do. */
    static @Nullable Widening between(SchemaElement narrow, SchemaElement wide) {
        if (narrow.logicalType() instanceof LogicalType.Decimal from
                && wide.logicalType() instanceof LogicalType.Decimal to) {
            boolean same = from.scale() == to.scale()
                    && narrow.type() == wide.type()
                    && (wide.type() != PhysicalType.FIXED_LEN_BYTE_ARRAY
                            || Objects.equals(narrow.typeLength(), wide.typeLength()));
            return same ? null : new Decimals(BigInteger.TEN.pow(to.scale() - from.scale()));
        }
        if (narrow.type() == wide.type()) {
            return null;
        }
        if (narrow.type() == PhysicalType.FLOAT) {
            return new Words(bits -> Double.doubleToRawLongBits(Float.intBitsToFloat((int) bits)));
        }
        return narrow.logicalType() instanceof LogicalType.Int range && !range.signed()
                ? new Words(bits -> bits & 0xFFFF_FFFFL)
                : null;
    }

    /** Maps each number on its own. */
    record Words(LongUnaryOperator mapping) implements Widening {
        @Override
        public void append(Vector source, Vector target, Arena scratch) {
            map(source.integers(), target.integers(), scratch);
        }

        /** Runs stay runs. */
        public void map(Integers source, Integers target, Arena scratch) {
            Runs runs = source.runs();
            if (runs != null) {
                for (int run = 0; run < runs.count(); run++) {
                    target.appendRun(mapping.applyAsLong(runs.value(run)), runs.end(run) - runs.start(run));
                }
                return;
            }
            long[] batch = scratch.longs(Values.BATCH);
            for (int done = 0; done < source.size(); done += Values.BATCH) {
                int count = Math.min(Values.BATCH, source.size() - done);
                source.read(done, count, batch);
                for (int i = 0; i < count; i++) {
                    batch[i] = mapping.applyAsLong(batch[i]);
                }
                target.append(batch, count);
            }
        }
    }

    /** Multiplies decimals up to a larger scale, and moves them between any two kinds of storage. */
    record Decimals(BigInteger factor) implements Widening {
        @Override
        public void append(Vector source, Vector target, Arena scratch) {
            int width = target.shape().width();
            if (!source.shape().binary() && !target.shape().binary() && factor.bitLength() < Long.SIZE) {
                long times = factor.longValue();
                long most = (Long.MAX_VALUE >> (Long.SIZE - width * Byte.SIZE)) / times;
                new Words(value -> value < -most || value > most ? tooLong() : value * times)
                        .append(source, target, scratch);
                return;
            }
            for (int index = 0; index < source.valueCount(); index++) {
                BigInteger value = unscaled(source, index).multiply(factor);
                byte[] shortest = value.toByteArray();
                if (width > 0 && shortest.length > width) {
                    tooLong();
                }
                if (target.shape().binary()) {
                    byte[] padded = new byte[Math.max(width, shortest.length)];
                    Arrays.fill(padded, (byte) (shortest[0] >> 7));
                    System.arraycopy(shortest, 0, padded, padded.length - shortest.length, shortest.length);
                    target.binaries().append(padded, 0, padded.length);
                } else {
                    target.integers().appendRun(value.longValue(), 1);
                }
            }
        }

        private static BigInteger unscaled(Vector source, int index) {
            if (!source.shape().binary()) {
                return BigInteger.valueOf(source.integers().get(index));
            }
            Binaries values = source.binaries();
            return values.length(index) == 0
                    ? BigInteger.ZERO
                    : new BigInteger(values.data(), values.offset(index), values.length(index));
        }

        private static long tooLong() {
            throw Failure.corrupt("a decimal has more digits than its type allows");
        }
    }
}
