package dev.marquetry.internal.distributed;

import dev.marquetry.internal.column.Shape;
import dev.marquetry.internal.column.SharedDictionary;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.dataset.union.Leaves;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.schema.PhysicalType;
import dev.marquetry.internal.schema.Repetition;
import dev.marquetry.internal.schema.Schema;
import dev.marquetry.internal.schema.SchemaElement;
import dev.marquetry.internal.source.ColumnReader;
import dev.marquetry.internal.source.ColumnWeight;
import dev.marquetry.internal.source.Source;
import dev.marquetry.internal.source.Stripe;
import dev.marquetry.internal.source.StripeReader;
import dev.marquetry.internal.tape.Tapes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The slices that one reduce task received, in the order of their portions. That is input order among equal keys, so
 * the ordinary engine's stable sort of them is the order of the whole job. Derived keys are plain columns here.
 */
final class ReceivedRows implements Source {
    /** What the heap holds for a slice, spilled or not. */
    private static final int BYTES_PER_SLICE = 600;

    private final SliceFormat format;
    private final List<SliceFormat.Received> slices;
    private final long rows;
    private final Schema schema;
    private final List<ColumnWeight> weights = new ArrayList<>();

    /** {@code input} is the job's, whose estimates are scaled to these rows. */
    ReceivedRows(SliceFormat format, List<SliceFormat.Received> slices, Input input, int derivedColumns) {
        this.format = format;
        this.slices = slices;
        this.rows = slices.stream().mapToLong(slice -> slice.block().rows()).sum();
        double share = (double) rows / Math.max(1, input.rows);
        for (ColumnWeight all : input.weights) {
            weights.add(
                    new ColumnWeight(Math.round(all.entries() * share), Math.round(all.decodedBytes() * share), 0, 0));
        }
        List<SchemaElement> elements = new ArrayList<>(input.schema.elements());
        elements.set(
                0, elements.get(0).withChildCount(input.schema.root().children().size() + derivedColumns));
        for (int i = 0; i < derivedColumns; i++) {
            elements.add(Leaves.placed(Leaves.plain("", PhysicalType.INT64), "key", Repetition.REQUIRED, null, null));
            weights.add(new ColumnWeight(rows, rows * Long.BYTES, 0, 0));
        }
        this.schema = Schema.of(elements);
    }

    /** What is known of a job's whole input. */
    record Input(Schema schema, long rows, List<ColumnWeight> weights) {
        static Input of(Source source) {
            return new Input(
                    source.schema(),
                    source.rows(),
                    source.schema().columns().stream()
                            .map(column -> source.weight(column.index()))
                            .toList());
        }
    }

    static List<SliceFormat.Received> receive(Iterator<byte[]> messages, SliceFormat format, Tapes tapes) {
        List<SliceFormat.Received> slices = new ArrayList<>();
        while (messages.hasNext()) {
            slices.add(format.receive(messages.next(), tapes));
            tapes.budget().setAside(BYTES_PER_SLICE);
        }
        slices.sort(Comparator.comparingLong(SliceFormat.Received::position));
        return slices;
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public long rows() {
        return rows;
    }

    @Override
    public ColumnWeight weight(int column) {
        return weights.get(column);
    }

    @Override
    public List<Stripe> stripes(int wantedRows, int threads) {
        List<Stripe> stripes = new ArrayList<>();
        for (int first = 0, end = 0; first < slices.size(); first = end) {
            long count = slices.get(end++).block().rows();
            while (end < slices.size() && count + slices.get(end).block().rows() <= wantedRows) {
                count += slices.get(end++).block().rows();
            }
            stripes.add(new Slices(slices.subList(first, end), count));
        }
        return stripes;
    }

    /** There is nothing to open, so a stripe is its own reader. */
    private final class Slices implements Stripe, StripeReader {
        private final List<SliceFormat.Received> own;
        private final long count;

        Slices(List<SliceFormat.Received> own, long count) {
            this.own = own;
            this.count = count;
        }

        @Override
        public long rows() {
            return count;
        }

        @Override
        public StripeReader open(Arena arena) {
            return this;
        }

        @Override
        public ColumnReader column(int column, @Nullable SharedDictionary dictionary, Arena arena) {
            SliceFormat.Reader reader = format.new Reader(column, Shape.of(schema.column(column)), dictionary, arena);
            return new ColumnReader() {
                private int slice;
                private int row;

                @Override
                public void read(int wanted, Vector target) {
                    for (int left = wanted; left > 0; ) {
                        if (row == own.get(slice).block().rows()) {
                            slice++;
                            row = 0;
                        }
                        int taken = Math.min(left, own.get(slice).block().rows() - row);
                        reader.load(own.get(slice), row, row + taken, target);
                        row += taken;
                        left -= taken;
                    }
                }

                @Override
                public void close() {
                    reader.close();
                }
            };
        }

        @Override
        public void close() {}

        @Override
        public void release() {
            own.forEach(SliceFormat.Received::close);
        }
    }
}
