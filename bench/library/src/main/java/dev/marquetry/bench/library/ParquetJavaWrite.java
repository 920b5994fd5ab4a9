package dev.marquetry.bench.library;

import dev.marquetry.Batch;
import dev.marquetry.BinaryColumn;
import dev.marquetry.Column;
import dev.marquetry.DoubleColumn;
import dev.marquetry.IntColumn;
import dev.marquetry.ListColumn;
import dev.marquetry.LongColumn;
import dev.marquetry.StructColumn;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.api.WriteSupport;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/** {@code INPUT OUTPUT}: writes with parquet-java, through a write support that reads the arrays and builds no record. */
final class ParquetJavaWrite {
    private ParquetJavaWrite() {}

    public static void main(String[] arguments) throws IOException {
        Path input = Path.of(arguments[0]);
        Rows rows;
        try (ParquetFileReader file = ParquetJavaScan.open(input)) {
            rows = new Rows(file.getFileMetaData().getSchema());
        }
        Table.time(input, table -> {
            try (ParquetWriter<Batch> writer = new Builder(Path.of(arguments[1]), rows)
                    .withCompressionCodec(CompressionCodecName.SNAPPY)
                    .build()) {
                for (Batch batch : table.batches()) {
                    for (rows.row = 0; rows.row < batch.rows(); rows.row++) {
                        writer.write(batch);
                    }
                }
            }
        });
    }

    /** Writes the current row of a batch. */
    private static final class Rows extends WriteSupport<Batch> {
        private final MessageType schema;
        private @Nullable RecordConsumer consumer;
        int row;

        Rows(MessageType schema) {
            this.schema = schema;
        }

        @Override
        @SuppressWarnings("deprecation") // Still abstract.
        public WriteContext init(Configuration configuration) {
            return new WriteContext(schema, Map.of());
        }

        @Override
        public void prepareForWrite(RecordConsumer next) {
            consumer = next;
        }

        @Override
        public void write(Batch batch) {
            RecordConsumer out = Objects.requireNonNull(consumer);
            out.startMessage();
            for (int field = 0; field < schema.getFieldCount(); field++) {
                write(schema, field, batch.column(field), row, out);
            }
            out.endMessage();
        }

        private static void write(GroupType parent, int field, Column column, int slot, RecordConsumer out) {
            if (column.isNull(slot)) {
                return;
            }
            out.startField(parent.getFieldName(field), field);
            switch (column) {
                case LongColumn longs -> out.addLong(longs.values()[slot]);
                case IntColumn ints -> out.addInteger(ints.values()[slot]);
                case DoubleColumn doubles -> out.addDouble(doubles.values()[slot]);
                case BinaryColumn text -> {
                    int[] offsets = text.offsets();
                    out.addBinary(Binary.fromConstantByteArray(
                            text.bytes(), offsets[slot], offsets[slot + 1] - offsets[slot]));
                }
                default -> writeGroup(parent.getType(field).asGroupType(), column, slot, out);
            }
            out.endField(parent.getFieldName(field), field);
        }

        private static void writeGroup(GroupType group, Column column, int slot, RecordConsumer out) {
            out.startGroup();
            if (column instanceof StructColumn struct) {
                for (int member = 0; member < group.getFieldCount(); member++) {
                    write(group, member, struct.member(member), slot, out);
                }
            } else if (column instanceof ListColumn lists && lists.offsets()[slot] < lists.offsets()[slot + 1]) {
                GroupType repeated = group.getType(0).asGroupType();
                out.startField(repeated.getName(), 0);
                for (int element = lists.offsets()[slot]; element < lists.offsets()[slot + 1]; element++) {
                    out.startGroup();
                    write(repeated, 0, lists.elements(), element, out);
                    out.endGroup();
                }
                out.endField(repeated.getName(), 0);
            }
            out.endGroup();
        }
    }

    private static final class Builder extends ParquetWriter.Builder<Batch, Builder> {
        private final Rows rows;

        Builder(Path output, Rows rows) {
            super(new LocalOutputFile(output));
            this.rows = rows;
        }

        @Override
        protected Builder self() {
            return this;
        }

        @Override
        @SuppressWarnings("deprecation") // Still abstract.
        protected WriteSupport<Batch> getWriteSupport(Configuration configuration) {
            return rows;
        }
    }
}
