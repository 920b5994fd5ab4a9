package dev.marquetry.internal.parquet.footer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.memory.ByteSource;
import dev.marquetry.internal.parquet.page.PageHeader;
import dev.marquetry.internal.parquet.page.PageType;
import dev.marquetry.internal.schema.Column;
import java.util.Arrays;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** Damaged bytes give a result or a failure that blames the file: never another exception, nor a want of memory. */
class DamagedMetadataTest {
    private static final int ROUNDS = Integer.getInteger("marquetry.damage.rounds", 2_000);

    @Test
    void footer() {
        damage(FooterWriterTest.footer(80, 85), bytes -> {
            Footer footer = FooterFixtures.read(FooterFixtures.file(bytes));
            footer.keyValues();
            for (int rowGroup = 0; rowGroup < footer.rowGroupCount(); rowGroup++) {
                footer.sortingColumns(rowGroup);
                for (Column column : footer.schema().columns()) {
                    footer.chunk(rowGroup, column.index());
                }
            }
        });
    }

    @Test
    void columnIndex() {
        Footer footer = FooterFixtures.read(FooterFixtures.file(FooterWriterTest.footer(80, 85)));
        damage(FooterWriterTest.columnIndex(), bytes -> {
            ColumnIndex index = ColumnIndex.read(new ByteSource(bytes, 0, bytes.length));
            for (int page = 0; page < index.pageCount(); page++) {
                footer.pageStatistics(0, index, page);
            }
        });
    }

    @Test
    void offsetIndex() {
        damage(FooterWriterTest.offsetIndex(), bytes -> OffsetIndex.read(new ByteSource(bytes, 0, bytes.length)));
    }

    @Test
    void pageHeader() {
        damage(
                FooterFixtures.written(out -> PageHeader.write(PageType.DATA, 9000, 700, -5, 300, Encoding.PLAIN, out)),
                bytes -> PageHeader.read(bytes, 0, bytes.length));
    }

    private static void damage(byte[] valid, Consumer<byte[]> parser) {
        Random random = new Random(1);
        int refused = 0;
        for (int round = 0; round < ROUNDS; round++) {
            byte[] bytes = Arrays.copyOf(valid, round % 8 == 0 ? 1 + random.nextInt(valid.length) : valid.length);
            for (int left = 1 + random.nextInt(3); left > 0; left--) {
                int start = random.nextInt(bytes.length);
                int end = Math.min(bytes.length, start + (random.nextInt(4) == 0 ? random.nextInt(12) : 1));
                Arrays.fill(bytes, start, end, (byte) random.nextInt());
            }
            try {
                parser.accept(bytes);
            } catch (Failure failure) {
                assertThat(failure.kind()).isIn(Failure.Kind.CORRUPT, Failure.Kind.UNSUPPORTED);
                refused++;
            }
        }
        assertThat(refused).isBetween(1, ROUNDS - 1);
    }
}
