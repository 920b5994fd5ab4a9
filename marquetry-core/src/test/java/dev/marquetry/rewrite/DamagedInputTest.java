package dev.marquetry.rewrite;

import static dev.marquetry.oracle.Plain.int32;
import static dev.marquetry.oracle.Plain.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.oracle.Layout;
import dev.marquetry.oracle.OrderBy;
import dev.marquetry.oracle.ParquetJava;
import dev.marquetry.oracle.RandomSchema;
import dev.marquetry.oracle.RandomTable;
import dev.marquetry.oracle.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Input that is not what it should be gets one message that names it, and leaves nothing. */
class DamagedInputTest {
    private static final Table NUMBERS =
            Table.flat("required int32 a; required int32 b;", 300, row -> int32(row), row -> int32(-row));

    @TempDir
    Path folder;

    @Test
    void anEmptyFile() throws IOException {
        assertRefused(new byte[0], "input.parquet: the file is empty");
    }

    @Test
    void aFileOfAnotherFormat() throws IOException {
        assertRefused(text("a,b\n1,2\n3,4\n5,6\n"), "input.parquet: this is not a Parquet file");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 4, 9, 1000})
    void aTruncatedFile(int missing) throws IOException {
        byte[] whole = Files.readAllBytes(ParquetJava.write(NUMBERS, input()));
        assertRefused(Arrays.copyOf(whole, whole.length - missing), "truncated");
    }

    @Test
    void aPageThatFailsItsChecksum() throws IOException {
        byte[] bytes = Files.readAllBytes(ParquetJava.write(NUMBERS, Layout.DEFAULT.rowGroupRows(100), input()));
        bytes[(int) ParquetJava.footer(input()).row_groups.get(2).columns.get(1).meta_data.data_page_offset + 100]++;
        assertRefused(bytes, "input.parquet, row group 2, column b: the page at byte");
    }

    /** Without checksums much damage cannot be told from data, so a job may succeed; it may never crash. */
    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8})
    void changedBytesGiveSuccessOrAFailureThatNamesTheFile(long seed) throws IOException {
        Random random = new Random(seed);
        Table table = RandomTable.of(random, RandomSchema.of(random, 4), 60);
        Layout layout = Layout.random(random, 4)
                .rowGroupRows(40)
                .with(properties -> properties.withPageRowCountLimit(25).withPageWriteChecksumEnabled(false));
        byte[] whole = Files.readAllBytes(ParquetJava.write(
                table, seed % 4 == 0 ? layout : layout.codec(CompressionCodecName.UNCOMPRESSED), input()));
        OrderBy[] keys = OrderBy.sortable(table.schema()).stream()
                .limit(1)
                .map(OrderBy::ascending)
                .toArray(OrderBy[]::new);
        Rewrite rewrite = new Rewrite(input(), output())
                .sortBy(table.schema(), keys)
                .threads(1)
                .memory(16 * Rewrite.MB);
        int refused = 0;
        for (int attempt = 0; attempt < 150; attempt++) {
            Files.write(input(), mutated(whole, random));
            try {
                rewrite.run();
                Files.delete(output());
            } catch (Failure failure) {
                // Damage to the key's name or type makes the request wrong, as far as anyone can tell.
                if (failure.kind() != Failure.Kind.USAGE) {
                    assertThat(failure).as("attempt %d", attempt).hasMessageContaining("input.parquet");
                }
                refused++;
            }
        }
        assertThat(refused).isPositive();
        Leftovers.assertNone(folder, "input.parquet");
    }

    private static byte[] mutated(byte[] whole, Random random) {
        byte[] bytes = whole.clone();
        for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
            int at = random.nextInt(bytes.length);
            int value = RandomTable.oneOf(
                    random, List.of(0, 0x7F, 0xFF, bytes[at] + 2, bytes[at] ^ (1 << random.nextInt(8))));
            Arrays.fill(bytes, at, Math.min(bytes.length, at + (random.nextInt(8) == 0 ? 4 : 1)), (byte) value);
        }
        return bytes;
    }

    private void assertRefused(byte[] bytes, String message) throws IOException {
        Failure failure = new Rewrite(Files.write(input(), bytes), output()).failure();
        assertThat(failure.kind()).isEqualTo(Failure.Kind.CORRUPT);
        assertThat(failure).hasMessageContainingAll("input.parquet", message);
        Leftovers.assertNone(folder, "input.parquet");
    }

    private Path input() {
        return folder.resolve("input.parquet");
    }

    private Path output() {
        return folder.resolve("output.parquet");
    }
}
