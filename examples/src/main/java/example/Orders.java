package example;

import dev.marquetry.Batch;
import dev.marquetry.BinaryColumn;
import dev.marquetry.Compression;
import dev.marquetry.Dataset;
import dev.marquetry.DoubleColumn;
import dev.marquetry.IfExists;
import dev.marquetry.LongColumn;
import dev.marquetry.Marquetry;
import dev.marquetry.Result;
import dev.marquetry.Schema;
import dev.marquetry.Sink;
import dev.marquetry.Size;
import dev.marquetry.SortKey;
import dev.marquetry.Type.Kind;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.atomic.DoubleAdder;

/** Writes orders through a sink, partitions them with a job, and adds some of them up in a scan. */
public final class Orders {
    private static final Schema SCHEMA = Schema.builder()
            .required("id", Kind.INT64)
            .required("country", Kind.STRING)
            .required("amount", Kind.DOUBLE)
            .build();
    private static final String[] COUNTRIES = {"BR", "DE", "FR", "JP"};
    private static final int BATCH_ROWS = 10_000;

    private Orders() {}

    /** Takes the folder to write in. */
    public static void main(String[] arguments) {
        Path orders = Path.of(arguments[0], "orders.parquet");
        Path byCountry = Path.of(arguments[0], "by-country");
        write(orders);
        partition(orders, byCountry);
        addUp(byCountry, "FR");
    }

    /** Nothing is visible until the commit, and a sink that is closed without one leaves nothing. */
    private static void write(Path output) {
        try (Sink sink = Marquetry.write()
                .sortBy(SortKey.descending("amount"))
                .ifExists(IfExists.REPLACE)
                .openSink(SCHEMA, output)) {
            for (long first = 0; first < 100_000; first += BATCH_ROWS) {
                sink.write(batch(first));
            }
            sink.commit();
        }
    }

    private static Batch batch(long firstId) {
        long[] ids = new long[BATCH_ROWS];
        String[] countries = new String[BATCH_ROWS];
        double[] amounts = new double[BATCH_ROWS];
        for (int row = 0; row < BATCH_ROWS; row++) {
            ids[row] = firstId + row;
            countries[row] = COUNTRIES[row % COUNTRIES.length];
            amounts[row] = row % 1000;
        }
        return Batch.of(SCHEMA, LongColumn.of(ids), BinaryColumn.of(countries), DoubleColumn.of(amounts));
    }

    private static void partition(Path input, Path output) {
        Result result = Marquetry.read(input)
                .partitionBy("country")
                .sortBy(SortKey.ascending("id"))
                .compression(Compression.parse("snappy"))
                .memory(Size.megabytes(64))
                .ifExists(IfExists.REPLACE)
                .writeTo(output);
        System.out.println(
                "Wrote " + result.rows() + " orders in " + result.files().size() + " files");
    }

    /** Batches arrive on several threads at once. */
    private static void addUp(Path input, String country) {
        Dataset orders = Marquetry.read(input)
                .columns("amount")
                .where("country = '" + country + "'")
                .open();
        DoubleAdder total = new DoubleAdder();
        long rows = orders.scan(batch -> {
            double[] amounts = batch.column("amount").asDoubles().values();
            total.add(Arrays.stream(amounts, 0, batch.rows()).sum());
        });
        System.out.println(country + ": " + rows + " orders for " + Math.round(total.sum()));
    }
}
