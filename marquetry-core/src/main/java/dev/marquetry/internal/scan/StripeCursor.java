package dev.marquetry.internal.scan;

import dev.marquetry.internal.batch.BatchAssembler;
import dev.marquetry.internal.batch.ColumnData;
import dev.marquetry.internal.column.Binaries;
import dev.marquetry.internal.column.Shape;
import dev.marquetry.internal.column.SharedDictionary;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.Field;
import dev.marquetry.internal.source.ColumnReader;
import dev.marquetry.internal.source.Source;
import dev.marquetry.internal.source.StripeReader;
import dev.marquetry.internal.work.Resources;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntConsumer;

/** Reads all columns of one stripe side by side, so it holds a page and a dictionary of each. */
final class StripeCursor implements AutoCloseable {
    private final Source source;
    private final Resources resources;
    private final List<Field> fields = new ArrayList<>();
    private final BatchAssembler assembler;
    private final List<Arena> arenas = new ArrayList<>();
    private final List<SharedDictionary> dictionaries = new ArrayList<>();
    private final List<ColumnReader> readers = new ArrayList<>();
    private final Vector[] vectors;
    private final int[] plainBytes;
    private long left;
    private int lastRows;

    /** Takes nothing from the budget until it is read. */
    StripeCursor(Source source, StripeReader stripe, long dictionaryBytes, Resources resources) {
        this.source = source;
        this.resources = resources;
        this.assembler = new BatchAssembler(source.schema());
        this.vectors = new Vector[source.schema().columns().size()];
        this.plainBytes = new int[vectors.length];
        this.left = stripe.rows();
        for (Field field : source.schema().root().children()) {
            if (field.endColumn() > field.firstColumn()) {
                fields.add(field);
            }
        }
        AtomicLong allowance = new AtomicLong(dictionaryBytes);
        for (Column column : source.schema().columns()) {
            Shape shape = Shape.of(column);
            SharedDictionary dictionary = null;
            if (shape.binary()) {
                dictionary = SharedDictionary.ofBytes(shape.width(), allowance, resources.budget());
                dictionaries.add(dictionary);
            }
            arenas.add(resources.budget().open());
            readers.add(stripe.column(column.index(), dictionary, arenas.get(column.index())));
        }
    }

    /** The rows not yet read. */
    long left() {
        return left;
    }

    /** How many rows like those of the last batch, if there was one, have about so many bytes that are not codes. */
    OptionalLong rowsIn(long bytes) {
        long sum = 1;
        for (int some : plainBytes) {
            sum += some;
        }
        return lastRows == 0 ? OptionalLong.empty() : OptionalLong.of(bytes * lastRows / sum + 1);
    }

    /** The next rows, whose fields free threads help to decode if it is {@code shared}. */
    Decoded next(int rows, boolean shared) {
        left -= rows;
        lastRows = rows;
        ColumnData[] data = new ColumnData[fields.size()];
        Decoded batch = new Decoded(rows, Arrays.asList(data), new ArrayList<>());
        fields.forEach(field -> batch.arenas().add(resources.budget().open()));
        IntConsumer decode =
                field -> data[field] = decode(field, rows, batch.arenas().get(field));
        try {
            if (shared) {
                resources.workers().forEach(data.length, decode);
            } else {
                for (int field = 0; field < data.length; field++) {
                    decode.accept(field);
                }
            }
            return batch;
        } catch (RuntimeException | Error e) {
            batch.close();
            throw e;
        }
    }

    private ColumnData decode(int field, int rows, Arena target) {
        resources.workers().checkStopped();
        try (Arena scratch = target.open()) {
            for (int column = fields.get(field).firstColumn();
                    column < fields.get(field).endColumn();
                    column++) {
                vectors[column] = read(column, rows, scratch);
            }
            return assembler.assemble(field, Arrays.asList(vectors), target);
        }
    }

    /** The last batch's vector tells how much room this one will need. */
    private Vector read(int column, int rows, Arena scratch) {
        Vector last = vectors[column];
        Vector vector;
        if (last == null || last.entries() == last.rows()) {
            vector = new Vector(Shape.of(source.schema().column(column)), rows, scratch);
        } else {
            vector = new Vector(last.shape(), (int) Math.min(last.entries() * 9L / 8, Arena.MAX_LENGTH), scratch);
        }
        vector.keepWide().expectBytes(plainBytes[column] * 9L / 8);
        readers.get(column).read(rows, vector);
        plainBytes[column] = vector.values() instanceof Binaries values ? values.start(values.size()) : 0;
        if (left == 0) {
            // So a short stripe of a wide table needs only one column's page at a time.
            readers.get(column).close();
        }
        return vector;
    }

    @Override
    public void close() {
        readers.forEach(ColumnReader::close);
        dictionaries.forEach(SharedDictionary::close);
        arenas.forEach(Arena::close);
    }
}
