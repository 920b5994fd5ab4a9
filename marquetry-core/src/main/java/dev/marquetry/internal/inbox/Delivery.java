package dev.marquetry.internal.inbox;

import dev.marquetry.internal.batch.Vocabulary;
import dev.marquetry.internal.column.Shape;
import dev.marquetry.internal.column.SharedDictionary;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.engine.run.Block;
import dev.marquetry.internal.engine.run.Run;
import dev.marquetry.internal.engine.run.Slice;
import dev.marquetry.internal.engine.run.SliceReader;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.Field;
import dev.marquetry.internal.schema.Schema;
import dev.marquetry.internal.source.ColumnReader;
import dev.marquetry.internal.source.ColumnWeight;
import dev.marquetry.internal.source.Estimate;
import dev.marquetry.internal.source.Feed;
import dev.marquetry.internal.source.Stripe;
import dev.marquetry.internal.source.StripeReader;
import dev.marquetry.internal.source.Tally;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Rows that have arrived, in blocks on tapes. As a source they can be cut anywhere. */
public final class Delivery implements Feed.Portion {
    private final Schema schema;

    /** The number that each column has in the blocks. */
    private final List<Integer> stored;

    private final Run blocks;
    private final Map<Integer, Vocabulary> vocabularies;
    private final Estimate weights;
    private final boolean last;

    Delivery(List<Block> blocks, Map<Integer, Vocabulary> vocabularies, Estimate weights, boolean last) {
        this(
                weights.schema(),
                numbers(weights.schema().root().children()),
                new Run(blocks),
                vocabularies,
                weights,
                last);
    }

    private Delivery(
            Schema schema,
            List<Integer> stored,
            Run blocks,
            Map<Integer, Vocabulary> vocabularies,
            Estimate weights,
            boolean last) {
        this.schema = schema;
        this.stored = stored;
        this.blocks = blocks;
        this.vocabularies = vocabularies;
        this.weights = weights;
        this.last = last;
    }

    public static Delivery empty(Schema schema) {
        return new Delivery(List.of(), Map.of(), new Tally(schema), true);
    }

    /** A view of the same rows without some top-level columns. */
    public Delivery without(List<Column> unwanted) {
        List<Field> kept = new ArrayList<>(schema.root().children());
        unwanted.forEach(column -> kept.removeIf(field -> field.firstColumn() == column.index()));
        List<Integer> numbers = numbers(kept);
        numbers.replaceAll(stored::get);
        return new Delivery(schema.withFields(kept, nested -> true), numbers, blocks, vocabularies, weights, last);
    }

    private static List<Integer> numbers(List<Field> fields) {
        List<Integer> numbers = new ArrayList<>();
        for (Field field : fields) {
            for (int column = field.firstColumn(); column < field.endColumn(); column++) {
                numbers.add(column);
            }
        }
        return numbers;
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public long rows() {
        return blocks.rows();
    }

    @Override
    public ColumnWeight weight(int column) {
        return weights.weight(stored.get(column));
    }

    @Override
    public boolean isLast() {
        return last;
    }

    /** Equal stripes, which may be a quarter larger than asked to spare a short one. */
    @Override
    public List<Stripe> stripes(int rows, int threads) {
        long count = Math.max(Math.min(1, rows()), (rows() + rows - 1 - rows / 4) / rows);
        List<Stripe> stripes = new ArrayList<>();
        for (long i = 0, first = 0; i < count; i++) {
            Range range = new Range(first, rows() / count + (i < rows() % count ? 1 : 0));
            stripes.add(range);
            first += range.rows;
        }
        return stripes;
    }

    @Override
    public void close() {
        blocks.close();
    }

    /** Its own reader, since there is nothing to open. */
    private final class Range implements Stripe, StripeReader {
        private final long first;
        private final long rows;

        Range(long first, long rows) {
            this.first = first;
            this.rows = rows;
        }

        @Override
        public long rows() {
            return rows;
        }

        @Override
        public StripeReader open(Arena arena) {
            return this;
        }

        @Override
        public ColumnReader column(int column, @Nullable SharedDictionary dictionary, Arena arena) {
            // A dictionary that meets a vocabulary before any other values takes its codes over as they are.
            Vocabulary vocabulary = vocabularies.get(stored.get(column));
            boolean decodes = vocabulary != null && (dictionary == null || !vocabulary.agreesWith(dictionary, arena));
            SharedDictionary meant = vocabulary != null && decodes ? vocabulary.dictionary() : dictionary;
            Shape shape = Shape.of(schema.column(column));
            return new Cursor(new SliceReader(stored.get(column), shape, meant, arena), decodes, first);
        }

        @Override
        public void close() {}
    }

    private final class Cursor implements ColumnReader {
        private final SliceReader reader;
        private final boolean decodes;
        private long next;

        Cursor(SliceReader reader, boolean decodes, long first) {
            this.decodes = decodes;
            this.reader = reader;
            this.next = first;
        }

        @Override
        public void read(int rows, Vector target) {
            if (decodes) {
                target.binaries();
            }
            List<Slice> slices = new ArrayList<>();
            blocks.slice(next, next + rows, slices);
            for (Slice slice : slices) {
                reader.load(slice, target);
            }
            next += rows;
        }

        @Override
        public void close() {
            reader.close();
        }
    }
}
