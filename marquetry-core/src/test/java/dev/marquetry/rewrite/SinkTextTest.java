package dev.marquetry.rewrite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.marquetry.Batch;
import dev.marquetry.BinaryColumn;
import dev.marquetry.IntColumn;
import dev.marquetry.Job;
import dev.marquetry.Marquetry;
import dev.marquetry.Schema;
import dev.marquetry.Sink;
import dev.marquetry.Size;
import dev.marquetry.SortKey;
import dev.marquetry.Type;
import dev.marquetry.oracle.DuckDb;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Text that a sink codes as it arrives, and that may outgrow its vocabulary in any batch. */
class SinkTextTest {
    private static final int ROWS = 150_000;
    private static final int BATCH_ROWS = 7_500;

    /** Has room for a vocabulary of each column, and takes the rows in several deliveries. */
    private static final Job JOB = Marquetry.write().memory(Size.megabytes(70)).threads(2);

    private static final Schema SCHEMA = Schema.builder()
            .required("id", Type.Kind.INT32)
            .optional("padded", Type.Kind.STRING)
            .required("many", Type.Kind.STRING)
            .required("lengthy", Type.Kind.STRING)
            .required("coded", Type.Kind.STRING)
            .build();

    /** The same rows as {@link #batch} gives. */
    private static final String SOURCE = "(SELECT id::INT id, if(id % 33 = 32, NULL, repeat(chr(0), id % 33)) padded,"
            + " 'v' || (id % (1 + id // 200)) many, repeat('x', if(id = 77777, 32, 28)) || (id % 7) lengthy,"
            + " if(id % 3 = 0, 'é', 'b') coded FROM range(" + ROWS + ") t(id))";

    @TempDir
    Path folder;

    @Test
    void keepsItsValuesInArrivalOrder() throws SQLException {
        assertRows(JOB, "ORDER BY id");
    }

    @Test
    void isSortedAndFilteredByItsBytes() throws SQLException {
        assertRows(
                JOB.where("coded = 'b' AND many <> 'v1'").sortBy(SortKey.parse("padded:desc,lengthy,many")),
                "WHERE coded = 'b' AND many <> 'v1' ORDER BY padded DESC NULLS LAST, lengthy, many, id");
    }

    @Test
    void canBeReadTwice() throws SQLException {
        assertRows(JOB.sortBy(SortKey.ascending("many")).verify(true), "ORDER BY many, id");
    }

    private void assertRows(Job job, String clauses) throws SQLException {
        Path file = folder.resolve("out.parquet");
        try (Sink sink = job.openSink(SCHEMA, file)) {
            for (int first = 0; first < ROWS; first += BATCH_ROWS) {
                sink.write(batch(first));
            }
            sink.commit();
        }
        String hashes = "SELECT hash(id, padded, many, lengthy, coded) FROM ";
        try (DuckDb duckDb = new DuckDb()) {
            assertThat(duckDb.query(hashes + DuckDb.scan(file)))
                    .isEqualTo(duckDb.query(hashes + SOURCE + " " + clauses));
        }
    }

    private static Batch batch(int first) {
        int[] ids = IntStream.range(first, first + BATCH_ROWS).toArray();
        int[] codes = IntStream.of(ids).map(id -> id % 3 == 0 ? 1 : 0).toArray();
        return Batch.of(
                SCHEMA,
                IntColumn.of(ids),
                text(ids, id -> id % 33 == 32 ? null : "\0".repeat(id % 33)),
                text(ids, id -> "v" + id % (1 + id / 200)),
                text(ids, id -> "x".repeat(id == 77_777 ? 32 : 28) + id % 7),
                BinaryColumn.coded(codes, BinaryColumn.of("b", "é"), BATCH_ROWS));
    }

    private static BinaryColumn text(int[] ids, IntFunction<String> value) {
        return BinaryColumn.of(IntStream.of(ids).mapToObj(value).toArray(String[]::new));
    }
}
