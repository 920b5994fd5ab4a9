package dev.marquetry.internal.metadata;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.Budget;
import dev.marquetry.internal.parquet.footer.Footer;
import dev.marquetry.internal.parquet.footer.FooterFixtures;
import dev.marquetry.internal.parquet.footer.KeyValue;
import dev.marquetry.internal.schema.Schema;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.hadoop.metadata.FileMetaData;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.schema.MessageTypeParser;

/** Schemas in parquet-java's notation, and keys as Arrow Java and Jackson write and read them. */
final class KeyFixtures {
    static final String ARROW = "ARROW:schema";
    private static final long ROWS = 1000;
    private static final ObjectMapper JSON = new ObjectMapper();

    private KeyFixtures() {}

    static Schema schema(String fields) {
        FileMetaData file =
                new FileMetaData(MessageTypeParser.parseMessageType("message m {" + fields + "}"), Map.of(), "");
        return schema(new ParquetMetadataConverter().toParquetMetadata(1, new ParquetMetadata(file, List.of())));
    }

    static Schema schema(org.apache.parquet.format.FileMetaData metadata) {
        try (Arena arena = new Budget(16 << 20).open()) {
            return Footer.read(FooterFixtures.input(FooterFixtures.file(metadata)), arena)
                    .schema();
        }
    }

    /** The keys and their values alternate. */
    static FooterKeys file(String name, Schema schema, String... keys) {
        List<KeyValue> entries = new ArrayList<>();
        for (int i = 0; i < keys.length; i += 2) {
            entries.add(KeyValue.of(keys[i], keys[i + 1]));
        }
        return FooterKeys.of(entries, schema, name, ROWS);
    }

    static Rewrite copy(Schema output) {
        return new Rewrite(output, false, false, false);
    }

    static Rewrite sort(Schema output) {
        return new Rewrite(output, true, false, false);
    }

    static Rewrite split(Schema output) {
        return new Rewrite(output, false, false, true);
    }

    static Map<String, String> texts(CarriedKeys carried) {
        Map<String, String> values = new LinkedHashMap<>();
        carried.keys()
                .forEach(entry ->
                        assertThat(values.put(entry.key(), entry.text())).isNull());
        return values;
    }

    /** JSON written with single quotes. */
    static String json(String text) {
        return text.replace('\'', '"');
    }

    static JsonNode tree(String text) {
        try {
            return JSON.readTree(json(text));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static JsonNode tree(CarriedKeys carried, String key) {
        return tree(texts(carried).get(key));
    }

    static String pandas(String index, String... columns) {
        return json("{'index_columns': [" + index + "], 'columns': [" + String.join(", ", columns) + "]}");
    }

    static String range(long start, long stop) {
        return "{'kind': 'range', 'name': null, 'start': " + start + ", 'stop': " + stop + ", 'step': 1}";
    }

    static String column(String name, String pandasType, String numpyType) {
        return "{'name': '%s', 'field_name': '%s', 'pandas_type': '%s', 'numpy_type': '%s', 'metadata': null}"
                .formatted(name, name, pandasType, numpyType);
    }

    static String arrow(Map<String, String> metadata, List<Field> fields) {
        return Base64.getEncoder()
                .encodeToString(new org.apache.arrow.vector.types.pojo.Schema(fields, metadata).serializeAsMessage());
    }

    static org.apache.arrow.vector.types.pojo.Schema arrow(CarriedKeys carried) {
        byte[] message = Base64.getDecoder().decode(texts(carried).get(ARROW));
        return org.apache.arrow.vector.types.pojo.Schema.deserializeMessage(ByteBuffer.wrap(message));
    }
}
