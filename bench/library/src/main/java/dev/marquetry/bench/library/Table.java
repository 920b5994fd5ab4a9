package dev.marquetry.bench.library;

import dev.marquetry.Batch;
import dev.marquetry.BatchReader;
import dev.marquetry.BinaryColumn;
import dev.marquetry.Column;
import dev.marquetry.DoubleColumn;
import dev.marquetry.IntColumn;
import dev.marquetry.ListColumn;
import dev.marquetry.LongColumn;
import dev.marquetry.Marquetry;
import dev.marquetry.Schema;
import dev.marquetry.StructColumn;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A file's rows in plain arrays, without dictionaries: what every writer starts from. */
record Table(Schema schema, List<Batch> batches) {
    /** The work that is timed. */
    interface Writer {
        void write(Table table) throws IOException;
    }

    /** Loads a file, and prints the seconds that writing it takes. */
    static void time(Path input, Writer writer) throws IOException {
        Table table = load(input);
        // So that no writer pays for moving the table out of the young generation.
        System.gc();
        long start = System.nanoTime();
        writer.write(table);
        System.out.println((System.nanoTime() - start) / 1e9);
    }

    private static Table load(Path input) {
        List<Batch> batches = new ArrayList<>();
        try (BatchReader reader = Marquetry.read(input).open().reader()) {
            for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                batches.add(Batch.of(reader.schema(), copy(batch.columns())));
            }
            return new Table(reader.schema(), batches);
        }
    }

    private static List<Column> copy(List<Column> columns) {
        return columns.stream().map(Table::copy).toList();
    }

    private static Column copy(Column column) {
        int size = column.size();
        Column copy = switch (column) {
            case LongColumn longs -> LongColumn.of(Arrays.copyOf(longs.values(), size));
            case IntColumn ints -> IntColumn.of(Arrays.copyOf(ints.values(), size));
            case DoubleColumn doubles -> DoubleColumn.of(Arrays.copyOf(doubles.values(), size));
            case BinaryColumn text -> {
                int[] offsets = Arrays.copyOf(text.offsets(), size + 1);
                yield BinaryColumn.of(Arrays.copyOf(text.bytes(), offsets[size]), offsets, size);
            }
            case ListColumn lists -> ListColumn.of(Arrays.copyOf(lists.offsets(), size + 1), copy(lists.elements()));
            default -> StructColumn.of(copy(((StructColumn) column).members()));
        };
        long[] validity = column.validity();
        return copy.withValidity(validity == null ? null : validity.clone());
    }
}
