package dev.marquetry.bench.library;

import dev.hardwood.InputFile;
import dev.hardwood.Validity;
import dev.hardwood.reader.BinaryValues;
import dev.hardwood.reader.ColumnReader;
import dev.hardwood.reader.ColumnReaders;
import dev.hardwood.reader.ParquetFileReader;
import dev.hardwood.schema.ColumnProjection;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** {@code FILE}: scans with Hardwood's column readers, which decode on all cores, and makes no object for a value. */
final class HardwoodScan {
    private HardwoodScan() {}

    public static void main(String[] arguments) throws IOException {
        long sum = 0;
        try (ParquetFileReader file = ParquetFileReader.open(InputFile.of(Path.of(arguments[0])));
                ColumnReaders columns = file.columnReaders(ColumnProjection.all())) {
            while (columns.nextBatch()) {
                for (int i = 0; i < columns.getColumnCount(); i++) {
                    sum += sum(columns.getColumnReader(i));
                }
            }
        }
        System.out.println(sum);
    }

    private static long sum(ColumnReader column) {
        int size = column.getValueCount();
        Validity leaf = column.getLeafValidity();
        long[] validity = leaf.hasNulls() ? leaf.words() : null;
        return switch (column.getColumnSchema().type()) {
            case INT32 -> Checksum.of(column.getInts(), size, validity);
            case INT64 -> Checksum.of(column.getLongs(), size, validity);
            case DOUBLE -> Checksum.of(column.getDoubles(), size, validity);
            default -> sum(column.getBinaryValues(), size, validity);
        };
    }

    private static long sum(BinaryValues values, int size, long @Nullable [] validity) {
        long sum = 0;
        for (int i = 0; i < size; i++) {
            sum += Checksum.isPresent(validity, i) ? Checksum.of(values.buffer(i), values.start(i), values.end(i)) : 0;
        }
        return sum;
    }
}
