package dev.marquetry.internal.parquet.fuzz;

import dev.marquetry.internal.column.Selection;
import dev.marquetry.internal.column.Shape;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.ByteSource;
import dev.marquetry.internal.parquet.codec.Codecs;
import dev.marquetry.internal.parquet.encoding.Pages;
import dev.marquetry.internal.parquet.footer.ChunkOutline;
import dev.marquetry.internal.parquet.footer.Footer;
import dev.marquetry.internal.parquet.footer.FooterFixtures;
import dev.marquetry.internal.parquet.footer.FooterOutline;
import dev.marquetry.internal.parquet.footer.KeyValue;
import dev.marquetry.internal.parquet.footer.SchemaCache;
import dev.marquetry.internal.parquet.footer.SortingColumn;
import dev.marquetry.internal.parquet.read.Chunk;
import dev.marquetry.internal.parquet.read.ChunkReader;
import dev.marquetry.internal.schema.Schema;
import dev.marquetry.internal.storage.InputFile;
import dev.marquetry.oracle.Layout;
import dev.marquetry.oracle.ParquetJava;
import dev.marquetry.oracle.RandomTable;
import dev.marquetry.oracle.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/** Reads a whole file as a job does: its outline, its footer, then every chunk, whose rows it skips, reads and gathers. */
final class FileParser implements FuzzTarget.Parser, FooterOutline.Visitor {
    /** A few bytes can honestly hold billions of values, which would only make the fuzzer slow. */
    private static final int MOST_VALUES = 10_000;

    private static final List<String> FIELDS = List.of(
            "optional int64 a;",
            "required binary a (STRING);",
            "optional boolean a;",
            "optional fixed_len_byte_array(3) a (DECIMAL(6,2));",
            "optional group a { repeated binary b; }");

    @Override
    public void parse(ByteSource input, Arena arena) {
        InputFile file = FooterFixtures.input(Pages.bytes(input));
        FooterOutline.visit(file, arena, new SchemaCache(), this);
        Footer footer = Footer.read(file, arena);
        try (Codecs codecs = new Codecs()) {
            for (int rowGroup = 0; rowGroup < footer.rowGroupCount(); rowGroup++) {
                for (int column = 0; column < footer.schema().columns().size(); column++) {
                    Chunk chunk = Chunk.of(file, footer, rowGroup, column);
                    if (chunk.rows() > 0 && chunk.metadata().valueCount() <= MOST_VALUES) {
                        read(chunk, codecs, arena);
                    }
                }
            }
        }
    }

    private static void read(Chunk chunk, Codecs codecs, Arena parent) {
        try (Arena arena = parent.open();
                ChunkReader reader = new ChunkReader(chunk, codecs, null, arena)) {
            int rows = (int) (chunk.rows() - chunk.rows() / 3);
            Vector vector = new Vector(Shape.of(chunk.column()), rows, arena);
            reader.skip(chunk.rows() / 3);
            reader.read(rows, vector);
            vector.select(new Selection.Indexes(new int[] {rows - 1, 0}, 0, 2), arena);
        }
    }

    /** Without checksums or compression, so that mutations reach the decoders. */
    @Override
    public List<byte[]> seeds() throws IOException {
        List<byte[]> seeds = new ArrayList<>();
        Path file = Files.createTempDirectory("seed").resolve("seed.parquet");
        for (String field : FIELDS) {
            for (int variant = 0; variant < 4; variant++) {
                ParquetProperties properties = ParquetProperties.builder()
                        .withWriterVersion(variant % 2 == 0 ? WriterVersion.PARQUET_1_0 : WriterVersion.PARQUET_2_0)
                        .withDictionaryEncoding(variant < 2)
                        .withPageWriteChecksumEnabled(false)
                        .withPageRowCountLimit(6)
                        .withMinRowCountForPageSizeCheck(1)
                        .build();
                Table table = RandomTable.of(new Random(variant), Table.parse(field), 14);
                ParquetJava.write(table, new Layout(100, CompressionCodecName.UNCOMPRESSED, properties), file);
                seeds.add(Files.readAllBytes(file));
                Files.delete(file);
            }
        }
        Files.delete(file.getParent());
        return seeds;
    }

    @Override
    public void schema(Schema schema) {}

    @Override
    public void chunk(int column, ChunkOutline chunk) {}

    @Override
    public void rowGroup(long rows, List<SortingColumn> order) {}

    @Override
    public void end(List<KeyValue> keyValues, long openBytes) {}
}
