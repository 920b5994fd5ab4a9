package dev.marquetry.rewrite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.marquetry.Cluster;
import dev.marquetry.Marquetry;
import dev.marquetry.oracle.ParquetJava;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClusterCategoriesTest {
    private static final String KEY = "ARROW:schema";
    private static final MessageType TYPE =
            MessageTypeParser.parseMessageType("message m { optional binary size (STRING); }");

    @TempDir
    Path folder;

    @Test
    void theFirstFileOrdersCategoriesThatOtherTasksSeeApart() throws IOException {
        Path input = Files.createDirectory(folder.resolve("in"));
        write(input.resolve("0.parquet"), "small", "medium", "large");
        for (int file = 1; file < 24; file++) {
            write(input.resolve(file + ".parquet"), file % 2 == 0 ? "small" : "large");
        }
        Path output = folder.resolve("out");

        Marquetry.read(input)
                .on(Cluster.of(new UnsteadyCluster(folder, 2, 1 << 20)))
                .writeTo(output);

        assertOrdered(output, true);
    }

    @Test
    void oneFileAmongManyAlikeDecidesWhetherTheOrderHolds() throws IOException {
        Path input = Files.createDirectory(folder.resolve("in"));
        for (int file = 0; file < 12; file++) {
            write(input.resolve(file + ".parquet"), "small", "large");
        }
        Marquetry.read(input).threads(2).writeTo(folder.resolve("alike"));
        write(input.resolve("7b.parquet"), "large", "small");
        Marquetry.read(input).threads(2).writeTo(folder.resolve("unlike"));

        assertOrdered(folder.resolve("alike"), true);
        assertOrdered(folder.resolve("unlike"), false);
    }

    private static void assertOrdered(Path output, boolean ordered) throws IOException {
        assertThat(ParquetJava.footer(output.resolve(Folders.files(output).get(0))).key_value_metadata)
                .filteredOn(entry -> entry.key.equals(KEY))
                .map(entry -> Schema.deserializeMessage(
                        ByteBuffer.wrap(Base64.getDecoder().decode(entry.value))))
                .map(schema -> schema.findField("size").getDictionary().isOrdered())
                .containsExactly(ordered);
    }

    private static void write(Path file, String... categories) throws IOException {
        DictionaryEncoding ordered = new DictionaryEncoding(0, true, new ArrowType.Int(32, true));
        Schema schema =
                new Schema(List.of(new Field("size", new FieldType(true, new ArrowType.Utf8(), ordered), null)));
        try (ParquetWriter<Group> writer = ExampleParquetWriter.builder(new LocalOutputFile(file))
                .withType(TYPE)
                .withExtraMetaData(Map.of(KEY, Base64.getEncoder().encodeToString(schema.serializeAsMessage())))
                .build()) {
            for (int row = 0; row < 30; row++) {
                writer.write(new SimpleGroup(TYPE).append("size", categories[row % categories.length]));
            }
        }
    }
}
