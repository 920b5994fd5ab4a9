package dev.marquetry.internal.filter;

import dev.marquetry.internal.column.Shape;
import dev.marquetry.internal.logical.Scalar;
import dev.marquetry.internal.memory.Bytes;
import dev.marquetry.internal.order.NumberWords;
import dev.marquetry.internal.parquet.bloom.BloomFilter;
import dev.marquetry.internal.parquet.read.StoredBound;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.PhysicalType;
import dev.marquetry.internal.schema.SortOrder;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The column of a file that holds a tested column's values.
 *
 * @param widening turns its values into the tested type, keeping their order; null if they need no change
 */
public record FileColumn(Column column, @Nullable UnaryOperator<Scalar> widening) {
    /** A bound of the column's statistics, as a value of the tested type. */
    Scalar bound(byte[] plain) {
        Scalar value = Shape.of(column).binary()
                ? new Scalar.Binary(plain)
                : new Scalar.Word(StoredBound.number(column, plain));
        return widening == null ? value : widening.apply(value);
    }

    /** Whether a Bloom filter of the column can say anything of a set: it must be of single values, each in one form. */
    boolean canLookUp(ValueSet values) {
        List<Scalar> cuts = values.cuts();
        boolean possible = widening == null
                && column.type() != PhysicalType.BOOLEAN
                && (column.order() == SortOrder.BYTES || !Shape.of(column).binary())
                && !values.holdsAfter(0)
                && cuts.size() % 2 == 0;
        for (int i = 0; possible && i < cuts.size(); i += 2) {
            possible = cuts.get(i) instanceof Scalar.Binary first
                    ? cuts.get(i + 1).equals(new Scalar.Binary(Arrays.copyOf(first.bytes(), first.bytes().length + 1)))
                    : values.words()[i] + 1 == values.words()[i + 1];
        }
        return possible;
    }

    /** For a set that {@link #canLookUp}, whose words are in the order of the tested column. */
    boolean mightHoldAny(BloomFilter filter, Condition.Member test) {
        SortOrder order = test.column().order();
        List<Scalar> cuts = test.values().cuts();
        for (int i = 0; i < cuts.size(); i += 2) {
            if (cuts.get(i) instanceof Scalar.Binary value) {
                if (filter.mightContain(value.bytes(), 0, value.bytes().length)) {
                    return true;
                }
                continue;
            }
            long word = test.values().words()[i];
            if (mightHold(filter, NumberWords.toBits(order, word, false))
                    || (word == 0 && mightHold(filter, NumberWords.toBits(order, word, true)))) {
                return true;
            }
        }
        return false;
    }

    private boolean mightHold(BloomFilter filter, long bits) {
        byte[] plain = new byte[Long.BYTES];
        Bytes.putLong(plain, 0, isBigEndian() ? Long.reverseBytes(bits) : bits);
        return filter.mightContain(plain, isBigEndian() ? Long.BYTES - column.typeLength() : 0, column.typeLength());
    }

    private boolean isBigEndian() {
        return column.order() == SortOrder.DECIMAL;
    }
}
