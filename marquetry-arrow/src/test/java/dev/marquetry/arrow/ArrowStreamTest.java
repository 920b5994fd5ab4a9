package dev.marquetry.arrow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.marquetry.CorruptDataException;
import dev.marquetry.IfExists;
import dev.marquetry.Job;
import dev.marquetry.Marquetry;
import dev.marquetry.MarquetryException;
import dev.marquetry.Size;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.junit.jupiter.api.Test;

class ArrowStreamTest extends ArrowCase {
    private static final Job JOB = Marquetry.write().threads(1);

    @Test
    void filtersAndPartitions() throws Exception {
        JOB.where("id >= 10")
                .columns("!bytes")
                .partitionBy("part")
                .keepKeys(true)
                .verify(true)
                .writeArrowStream(new ByteArrayInputStream(stream("FROM source")), at("out"));
        assertThat(duck.rows("FROM '" + at("out") + "/*/*.parquet' ORDER BY id"))
                .isEqualTo(duck.rows("SELECT * EXCLUDE bytes FROM source WHERE id >= 10"));
    }

    @Test
    void aBatchMayBeLargerThanTheMemoryAndSkewed() throws Exception {
        String query = "SELECT id, repeat(id::TEXT, CASE WHEN id < 40 THEN 100000 ELSE 1 END) AS text FROM source";
        JOB.memory(Size.megabytes(16)).writeArrowStream(new ByteArrayInputStream(stream(query)), at("out.parquet"));
        assertThat(duck.rows("SELECT id, md5(text) h FROM '" + at("out.parquet") + "'"))
                .isEqualTo(duck.rows("SELECT id, md5(text) h FROM (" + query + ")"));
    }

    @Test
    void aStreamThatIsCutAnywhereReplacesNothing() throws Exception {
        byte[] whole = stream("SELECT id FROM source LIMIT 3");
        JOB.writeArrowStream(new ByteArrayInputStream(whole), at("out"));
        List<Path> before = contents(folder);
        for (int length = 4; length < whole.length; length += 4) {
            InputStream cut = new ByteArrayInputStream(whole, 0, length);
            assertThatThrownBy(() -> JOB.ifExists(IfExists.REPLACE).writeArrowStream(cut, at("out")))
                    .isInstanceOf(CorruptDataException.class)
                    .hasMessageContaining("the Arrow stream ends");
        }
        assertThat(contents(folder)).isEqualTo(before);
    }

    @Test
    void saysWhatCameInPlaceOfAStream() throws Exception {
        assertRefused(new byte[0], "the input is empty");
        assertRefused("a,b\n1,2\n".getBytes(UTF_8), "starts with something else");
        assertRefused("PAR1....".getBytes(UTF_8), "this is a Parquet file");
        assertRefused("ARROW1\0\0".getBytes(UTF_8), "this is an IPC file");
        ByteArrayOutputStream two = new ByteArrayOutputStream();
        two.write(stream("SELECT 1"));
        two.write(stream("SELECT 2"));
        assertRefused(two.toByteArray(), "more bytes follow");
    }

    @Test
    void damageIsNeverAnInternalError() throws Exception {
        duck.execute("SET arrow_output_version = '1.4'; SET produce_arrow_string_view = true");
        byte[] whole = stream(
                "SELECT flag, price, text, numbers, nested, pairs, part::ENUM('k2', 'k1', 'k0') FROM source LIMIT 12");
        Random random = new Random(1);
        int refused = 0;
        for (int i = 0; i < 400; i++) {
            byte[] damaged = whole.clone();
            damaged[random.nextInt(damaged.length)] ^= (byte) (1 << random.nextInt(8));
            try {
                JOB.writeArrowStream(new ByteArrayInputStream(damaged), at(i + ".parquet"));
            } catch (MarquetryException e) {
                assertThat(folder.resolve(i + ".parquet")).doesNotExist();
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(50);
    }

    private void assertRefused(byte[] input, String message) throws IOException {
        assertThatThrownBy(() -> JOB.writeArrowStream(new ByteArrayInputStream(input), at("out")))
                .isInstanceOf(CorruptDataException.class)
                .hasMessageContaining(message);
        assertThat(contents(folder)).isEmpty();
    }

    private byte[] stream(String query) throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ArrowReader reader = duck.batches(query, allocator)) {
            VectorSchemaRoot root = reader.getVectorSchemaRoot();
            try (ArrowStreamWriter writer = new ArrowStreamWriter(root, reader, bytes)) {
                while (reader.loadNextBatch()) {
                    writer.writeBatch();
                }
            }
        }
        return bytes.toByteArray();
    }
}
