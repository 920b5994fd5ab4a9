package dev.marquetry.internal.verify;

import dev.marquetry.internal.column.Binaries;
import dev.marquetry.internal.column.Shape;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.logical.Scalar;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.order.BinaryWords;
import dev.marquetry.internal.order.Key;
import dev.marquetry.internal.order.NumberWords;
import dev.marquetry.internal.schema.Schema;
import dev.marquetry.internal.source.ColumnReader;
import dev.marquetry.internal.work.Workers;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** Compares each row with the one before it, a key at a time, going on to the next key only where they tie. */
final class OrderScan {
    private final List<Key> keys;
    private final List<Vector> vectors = new ArrayList<>();
    private final boolean nanAnywhere;
    private final LongPredicate restarts;
    private final int blockRows;
    private final int[] tied;
    private final long[] words;
    private List<@Nullable Scalar> first = List.of();
    private List<@Nullable Scalar> last = List.of();
    private long rowsSeen;
    private @Nullable Disorder disorder;

    /**
     * A row that sorts before the one that it follows.
     *
     * @param key the first key in which the two differ
     */
    record Disorder(long row, Key key) {}

    /**
     * A scan with blocks of some rows.
     *
     * @param nanAnywhere whether a NaN may stand anywhere, as it may under the order that a row group declares
     * @param restarts the rows that need not follow the one before
     */
    OrderScan(Schema schema, List<Key> keys, boolean nanAnywhere, LongPredicate restarts, int blockRows, Arena arena) {
        this.keys = keys;
        this.nanAnywhere = nanAnywhere;
        this.restarts = restarts;
        this.blockRows = blockRows;
        this.tied = arena.ints(blockRows);
        this.words = arena.longs(blockRows + 1L);
        for (Key key : keys) {
            vectors.add(new Vector(Shape.of(schema.column(key.column())), blockRows + 1, arena));
        }
    }

    /** Reads some rows itself, up to the first that is out of order. */
    void scan(Function<Key, ColumnReader> opener, long rows, Workers workers) {
        List<ColumnReader> readers = new ArrayList<>();
        try {
            keys.forEach(key -> readers.add(opener.apply(key)));
            while (rowsSeen < rows && disorder == null) {
                workers.checkStopped();
                int count = (int) Math.min(blockRows, rows - rowsSeen);
                startWith(last);
                for (int i = 0; i < keys.size(); i++) {
                    readers.get(i).read(count, vectors.get(i));
                }
                checkBlock(count);
            }
        } finally {
            readers.forEach(ColumnReader::close);
        }
    }

    /** Is shown the next rows, by column, in place of reading them. */
    void see(Map<Integer, Vector> block, int rows) {
        if (disorder == null) {
            startWith(last);
            for (int i = 0; i < keys.size(); i++) {
                vectors.get(i)
                        .append(Objects.requireNonNull(block.get(keys.get(i).column())), 0, rows);
            }
            checkBlock(rows);
        }
    }

    private void checkBlock(int rows) {
        first = rowsSeen == 0 ? row(0) : first;
        last = row(vectors.get(0).rows() - 1);
        disorder = check(Math.max(0, rowsSeen - 1));
        rowsSeen += rows;
    }

    /** The first row so far that is out of order, counted from the start of the scan. */
    @Nullable
    Disorder disorder() {
        return disorder;
    }

    /** The keys of the first row that was scanned, if any was. */
    List<@Nullable Scalar> first() {
        return first;
    }

    List<@Nullable Scalar> last() {
        return last;
    }

    /** Compares the keys of a row with those of the row before it. */
    @Nullable
    Disorder compare(List<@Nullable Scalar> previous, List<@Nullable Scalar> next, long row) {
        startWith(previous);
        append(next);
        return check(row - 1);
    }

    private void startWith(List<@Nullable Scalar> row) {
        vectors.forEach(Vector::clear);
        append(row);
    }

    private void append(List<@Nullable Scalar> row) {
        for (int i = 0; i < row.size(); i++) {
            Scalar.appendRows(row.get(i), 1, vectors.get(i));
        }
    }

    private List<@Nullable Scalar> row(int row) {
        List<@Nullable Scalar> values = new ArrayList<>();
        vectors.forEach(vector -> values.add(Scalar.ofRow(vector, row)));
        return values;
    }

    private @Nullable Disorder check(long firstRow) {
        int count = vectors.get(0).rows() - 1;
        Disorder earliest = null;
        for (int k = 0; k < keys.size() && count > 0; k++) {
            Key key = keys.get(k);
            Vector vector = vectors.get(k);
            boolean byWords = readWords(key, vector);
            boolean isLast = k == keys.size() - 1;
            if (isLast && (byWords ? neverFall(words, vector.rows()) : neverFall(key, vector))) {
                break;
            }
            int stillTied = 0;
            for (int i = 0; i < count; i++) {
                int row = k == 0 ? i + 1 : tied[i];
                int order =
                        byWords ? Long.compare(words[row - 1], words[row]) : key.compare(vector, row - 1, vector, row);
                if (order == 0) {
                    tied[stillTied++] = row;
                } else if (order > 0 && !isExcused(key, vector, row, firstRow)) {
                    // Later keys look only at earlier rows.
                    earliest = new Disorder(firstRow + row, key);
                    break;
                }
            }
            count = stillTied;
        }
        return earliest;
    }

    private static boolean neverFall(long[] words, int count) {
        for (int i = 1; i < count; i++) {
            if (words[i - 1] > words[i]) {
                return false;
            }
        }
        return true;
    }

    /** False too for what is not binary values without nulls. */
    private static boolean neverFall(Key key, Vector vector) {
        if (!vector.shape().binary() || !vector.isDense()) {
            return false;
        }
        Binaries values = vector.binaries();
        int fall = key.descending() ? -1 : 1;
        for (int i = 1; i < values.size(); i++) {
            if (BinaryWords.compare(key.order(), values, i - 1, values, i) == fall) {
                return false;
            }
        }
        return true;
    }

    /** Numbers without nulls become words that rise as the key does. */
    private boolean readWords(Key key, Vector vector) {
        if (vector.shape().binary() || !vector.isDense()) {
            return false;
        }
        vector.integers().read(0, vector.rows(), words);
        NumberWords.convert(key.order(), words, 0, vector.rows());
        for (int i = 0; key.descending() && i < vector.rows(); i++) {
            words[i] = ~words[i];
        }
        return true;
    }

    private boolean isExcused(Key key, Vector vector, int row, long firstRow) {
        return restarts.test(firstRow + row)
                || (nanAnywhere && (isNan(key, vector, row - 1) || isNan(key, vector, row)));
    }

    private static boolean isNan(Key key, Vector vector, int row) {
        return key.order().isFloatingPoint()
                && Scalar.ofRow(vector, row) instanceof Scalar.Word number
                && NumberWords.of(key.order(), number.bits()) == NumberWords.NAN;
    }
}
