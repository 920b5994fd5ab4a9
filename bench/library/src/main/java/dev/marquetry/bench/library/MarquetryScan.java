package dev.marquetry.bench.library;

import dev.marquetry.Batch;
import dev.marquetry.BatchReader;
import dev.marquetry.BinaryColumn;
import dev.marquetry.Column;
import dev.marquetry.Dataset;
import dev.marquetry.DoubleColumn;
import dev.marquetry.IntColumn;
import dev.marquetry.ListColumn;
import dev.marquetry.LongColumn;
import dev.marquetry.Marquetry;
import dev.marquetry.StructColumn;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** {@code FILE callback|reader}: scans with Marquetry. */
final class MarquetryScan {
    private MarquetryScan() {}

    public static void main(String[] arguments) {
        Dataset dataset = Marquetry.read(Path.of(arguments[0])).open();
        AtomicLong sum = new AtomicLong();
        if (arguments[1].equals("callback")) {
            dataset.scan(batch -> sum.addAndGet(sum(batch.columns())));
        } else {
            try (BatchReader reader = dataset.reader()) {
                for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                    sum.addAndGet(sum(batch.columns()));
                }
            }
        }
        System.out.println(sum);
    }

    private static long sum(List<Column> columns) {
        long sum = 0;
        for (Column column : columns) {
            int size = column.size();
            long[] validity = column.validity();
            sum += switch (column) {
                case LongColumn longs -> Checksum.of(longs.values(), size, validity);
                case IntColumn ints -> Checksum.of(ints.values(), size, validity);
                case DoubleColumn doubles -> Checksum.of(doubles.values(), size, validity);
                case BinaryColumn text when text.isCoded() -> sumCoded(text);
                case BinaryColumn text -> Checksum.of(text.bytes(), text.offsets(), size, validity);
                case ListColumn lists -> sum(List.of(lists.elements()));
                default -> sum(((StructColumn) column).members());
            };
        }
        return sum;
    }

    /** Looks every value up, although the dictionary would let a program do the work once for each entry. */
    private static long sumCoded(BinaryColumn text) {
        byte[] bytes = text.dictionary().bytes();
        int[] offsets = text.dictionary().offsets();
        int[] codes = text.codes();
        long[] validity = text.validity();
        long sum = 0;
        for (int i = 0, size = text.size(); i < size; i++) {
            sum += Checksum.isPresent(validity, i) ? Checksum.of(bytes, offsets[codes[i]], offsets[codes[i] + 1]) : 0;
        }
        return sum;
    }
}
