package dev.marquetry.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.marquetry.Connector;
import dev.marquetry.CorruptDataException;
import dev.marquetry.IfExists;
import dev.marquetry.Job;
import dev.marquetry.Marquetry;
import dev.marquetry.Phase;
import dev.marquetry.Size;
import dev.marquetry.SortKey;
import dev.marquetry.StorageException;
import dev.marquetry.contract.SlowStorage.Tally;
import dev.marquetry.oracle.DuckDb;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.Util;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Jobs on two threads make few requests, for few bytes, and many more at once than they have threads. */
class SlowStorageTest {
    private static final int ROWS = 600_000;
    private static final int FILES = 100;
    private static final int MANY = 8;

    @TempDir
    static Path inputs;

    /** Two row groups of eight columns, with some 160 pages and 35 MB in all. Marquetry wrote it, so it has indexes. */
    private static Path large;

    /** Five row groups of 300 columns. */
    private static Path wide;

    /** Small files in as many folders, two levels down. */
    private static Path small;

    @TempDir
    Path scratch;

    private final SlowStorage storage = new SlowStorage(20);
    private final Tally reads = storage.tally("read");

    @BeforeAll
    static void writeInputs() throws SQLException {
        Path plain = inputs.resolve("plain.parquet");
        large = inputs.resolve("large.parquet");
        wide = inputs.resolve("wide.parquet");
        small = inputs.resolve("small");
        try (DuckDb duck = new DuckDb()) {
            duck.execute("copy (select id, " + noise(6) + ", [id, id % 7] as list from range(" + ROWS + ") t(id)) to "
                    + DuckDb.literal(plain));
            duck.execute("copy (select id, " + noise(299) + " from range(10240) t(id)) to " + DuckDb.literal(wide)
                    + " (row_group_size 2048)");
            duck.execute("copy (select id, id % " + FILES + " as a, 0 as b from range(1000) t(id)) to "
                    + DuckDb.literal(small) + " (format parquet, partition_by (a, b))");
        }
        Marquetry.read(plain).rowGroupRows(ROWS / 2).writeTo(large);
    }

    private static String noise(int columns) {
        List<String> expressions = new ArrayList<>();
        for (int column = 0; column < columns; column++) {
            expressions.add("hash(id, " + column + ") as c" + column);
        }
        return String.join(", ", expressions);
    }

    @AfterEach
    void noRequestOutlivesItsJob() {
        assertThat(reads.inFlight).isZero();
    }

    private Job read(Object input) {
        return Marquetry.read(input.toString())
                .threads(2)
                .memory(Size.gigabytes(1))
                .using(Connector.of(storage));
    }

    private Path output() {
        return scratch.resolve("out.parquet");
    }

    private void assertOutputIs(String query, Path input) throws SQLException {
        try (DuckDb duck = new DuckDb()) {
            String digest = "select count(*) || ' ' || sum(hash(t)) from (";
            assertThat(duck.query(digest + "from " + DuckDb.scan(output()) + ") t"))
                    .isEqualTo(duck.query(digest + query.replace("INPUT", DuckDb.scan(input)) + ") t"));
        }
    }

    private void assertFetched(int mostRequests, double mostShare, Path file) throws IOException {
        assertThat(reads.requests).as("requests").isLessThanOrEqualTo(mostRequests);
        assertThat((double) reads.bytes / Files.size(file)).as("share").isLessThanOrEqualTo(mostShare);
    }

    @Test
    void aLeapByAWrongOffsetIndexIsRefused() throws Exception {
        byte[] bytes = Files.readAllBytes(large);
        int footerLength = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt(bytes.length - 8);
        ColumnChunk chunk = Util.readFileMetaData(
                        new ByteArrayInputStream(bytes, bytes.length - 8 - footerLength, footerLength))
                .row_groups
                .get(0)
                .columns
                .get(1);
        int start = (int) chunk.offset_index_offset;
        OffsetIndex index = Util.readOffsetIndex(new ByteArrayInputStream(bytes, start, chunk.offset_index_length));
        // The page in which the second half of the row group starts.
        index.page_locations.get(4).first_row_index -= 100;
        ByteArrayOutputStream wrong = new ByteArrayOutputStream();
        Util.writeOffsetIndex(index, wrong);
        System.arraycopy(wrong.toByteArray(), 0, bytes, start, chunk.offset_index_length);
        Path damaged = Files.write(scratch.resolve("damaged.parquet"), bytes);

        assertThatThrownBy(() -> read(damaged).sortBy(SortKey.ascending("c3")).writeTo(output()))
                .isInstanceOf(CorruptDataException.class)
                .hasMessageContainingAll("column c0", "the offset index does not match the pages");
    }

    @Test
    void aSortMakesLargeParallelRequests() throws Exception {
        read(large).sortBy(SortKey.ascending("c3")).writeTo(output());

        // Each row group is halved among the threads, and the second half of a list is reached through its first.
        assertFetched(40, 1.25, large);
        assertThat(reads.mostInFlight).isGreaterThan(2);
        assertOutputIs("from INPUT", large);
    }

    @Test
    void aSmallBudgetMovesAWindowOverTheChunks() throws Exception {
        storage.lengthenRequests();
        read(large).memory(Size.megabytes(64)).sortBy(SortKey.ascending("c3")).writeTo(output());

        assertFetched(130, 1.35, large);
        assertThat(reads.mostInFlight).isGreaterThanOrEqualTo(MANY);
        assertOutputIs("from INPUT", large);
    }

    @Test
    void narrowChunksShareRequestsEvenWhereTheyDoNotAllFit() throws Exception {
        read(wide).memory(Size.megabytes(96)).sortBy(SortKey.ascending("c150")).writeTo(output());

        assertFetched(350, 1.2, wide);
        assertOutputIs("from INPUT", wide);
    }

    @Test
    void copiedChunksAndTheirIndexesAreCoalescedToo() throws Exception {
        assertThat(read(large).rowGroupRows(ROWS / 2).writeTo(output()).rowGroupsCopied())
                .isEqualTo(2);

        assertFetched(16, 1.03, large);
        assertOutputIs("from INPUT", large);
    }

    @Test
    void aProjectionSkipsTheOtherColumns() throws Exception {
        read(large).columns("c2").writeTo(output());

        assertFetched(6, 0.18, large);
        assertOutputIs("select c2 from INPUT", large);
    }

    @Test
    void aFilterSkipsRowGroupsAndPages() throws Exception {
        String condition = "id = 400000 or id between 590000 and 590010";
        read(large).where(condition).writeTo(output());

        assertFetched(30, 0.25, large);
        assertOutputIs("from INPUT where " + condition, large);
    }

    @Test
    void findingPartitionsFetchesOnlyTheirKeys() throws IOException {
        Job job = read(large).partitionBy("p=bucket(2,id)").ifExists(IfExists.REPLACE_PARTITIONS);
        job.using().where("id < 10").writeTo(scratch.resolve("out"));

        job.dryRun(scratch.resolve("out"));

        assertThat(reads.requests).isGreaterThan(1);
        assertFetched(18, 0.2, large);
    }

    @Test
    void aFailedRequestFailsTheJobAndLeavesNothing() {
        storage.failRead(5);

        assertThatThrownBy(() -> read(large).sortBy(SortKey.ascending("c3")).writeTo(output()))
                .isInstanceOf(StorageException.class)
                .hasMessage("the connection dropped");
        assertThat(scratch).isEmptyDirectory();
    }

    @Test
    void headFetchesOnlyTheFirstPages() throws IOException {
        assertThat(read(large).head(3)).isEqualTo(Marquetry.read(large).head(3));

        assertFetched(12, 0.1, large);
    }

    @Test
    void verifyCoalescesItsReads() throws IOException {
        assertThat(read(large).verifyAgainst(large).passed()).isTrue();

        assertFetched(42, 3.1, large);
    }

    @Test
    void aFooterTakesOneRequestOrTwo() {
        read(large).inspect();
        assertThat(reads.requests).isEqualTo(1);

        read(wide).inspect();
        assertThat(reads.requests).isEqualTo(3);
    }

    @Test
    void inspectOverlapsListingsAndFooters() {
        storage.lengthenRequests();
        assertThat(read(small).inspect().rows()).isEqualTo(1000);

        assertThat(storage.tally("list").requests).isEqualTo(1 + 2 * FILES);
        assertThat(storage.tally("list").mostInFlight).isBetween(MANY, SlowStorage.CONCURRENCY);
        assertThat(reads.requests).isEqualTo(FILES);
        assertThat(reads.mostInFlight).isBetween(MANY, SlowStorage.CONCURRENCY + 2);
    }

    @Test
    void aGlobListsOnlyWhereItCanMatch() {
        assertThat(read(small + "/a=1?/**/*.parquet").inspect().rows()).isEqualTo(100);

        assertThat(storage.tally("list").requests).isEqualTo(21);
        assertThat(storage.tally("list").mostInFlight).isGreaterThan(2);
    }

    @Test
    void theLinesOfAListFileAreLookedUpTogether() throws IOException {
        storage.lengthenRequests();
        List<String> lines = new ArrayList<>();
        for (int i = 0; i < FILES; i++) {
            lines.add(small + "/a=" + i + "/b=0/data_0.parquet");
        }

        assertThat(read("@" + Files.write(scratch.resolve("list"), lines))
                        .inspect()
                        .rows())
                .isEqualTo(1000);
        assertThat(storage.tally("stat").mostInFlight).isGreaterThanOrEqualTo(MANY);
    }

    @Test
    void aSmallFileTakesOneRequestInEachPass() throws SQLException {
        storage.lengthenRequests();
        Job job = read(small).columns("id").progress((phase, done, total) -> {
            if (phase == Phase.READ && done == 0) {
                reads.mostInFlight = 0;
            }
        });
        job.sortBy(SortKey.ascending("id")).writeTo(output());

        assertThat(reads.requests).isBetween(2 * FILES, 2 * FILES + 1);
        assertThat(reads.mostInFlight).isGreaterThanOrEqualTo(MANY);
        assertOutputIs("select id from INPUT", small.resolve("*/*/*.parquet"));
    }

    @Test
    void headReadsTheDataOfOnlyTheFirstFile() {
        assertThat(read(small).head(3)).hasSize(3);

        assertThat(reads.requests).isLessThanOrEqualTo(FILES + 1);
    }
}
