package dev.marquetry.internal.metadata;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.marquetry.internal.parquet.footer.KeyValue;
import dev.marquetry.internal.parquet.thrift.Tags;
import dev.marquetry.internal.parquet.thrift.ThriftReader;
import dev.marquetry.internal.schema.Annotation;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.ColumnNames;
import dev.marquetry.internal.schema.LogicalType;
import dev.marquetry.internal.schema.Schema;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The coordinate system and edges of GEOMETRY and GEOGRAPHY columns, and the footer keys that hold their PROJJSON. */
final class CoordinateSystems {
    static final String DEFAULT = "OGC:CRS84";

    private static final String IN_FOOTER_KEY = "projjson:";
    private static final int CRS = Tags.ID + Tags.BINARY;
    private static final int ALGORITHM = 2 * Tags.ID + Tags.I32;
    private static final List<String> ALGORITHMS = List.of("spherical", "vincenty", "thomas", "andoyer", "karney");

    private CoordinateSystems() {}

    private record Shapes(String crs, String edges) {
        static @Nullable Shapes of(Column column) {
            Annotation annotation = column.element().annotation();
            if (annotation == null
                    || !(annotation.meaning() instanceof LogicalType.Geometry
                            || annotation.meaning() instanceof LogicalType.Geography)) {
                return null;
            }
            String crs = DEFAULT;
            int algorithm = 0;
            ThriftReader in = new ThriftReader(annotation.thrift(), 0, annotation.thrift().length);
            in.firstField();
            for (int tag = in.firstField(); tag != Tags.STOP; tag = in.nextField(tag)) {
                switch (tag) {
                    case CRS -> crs = new String(in.readBinary(), UTF_8);
                    case ALGORITHM -> algorithm = in.readInt();
                    default -> in.skip(tag);
                }
            }
            if (annotation.meaning() instanceof LogicalType.Geometry) {
                return new Shapes(crs, "planar");
            }
            boolean known = algorithm >= 0 && algorithm < ALGORITHMS.size();
            return new Shapes(crs, known ? ALGORITHMS.get(algorithm) : "algorithm " + algorithm);
        }

        @Nullable
        String footerKey() {
            return crs.startsWith(IN_FOOTER_KEY) ? crs.substring(IN_FOOTER_KEY.length()) : null;
        }
    }

    static void read(Map<String, KeyValue> keys, Schema schema, String file, Claims claims) {
        for (Column column : schema.columns()) {
            Shapes shapes = Shapes.of(column);
            if (shapes != null) {
                claims.put(columnTopic(column), shapes.crs + " with " + shapes.edges + " edges", file);
                KeyValue definition = keys.get(shapes.footerKey());
                if (definition != null) {
                    claims.put(keyTopic(definition.key()), Objects.requireNonNullElse(definition.text(), ""), file);
                }
            }
        }
    }

    /** Refuses files that differ, and adds the definitions that files without the column left out of {@code keys}. */
    static void carry(Claims claims, List<KeyValue> keys, Schema output) {
        for (Column column : output.columns()) {
            Shapes shapes = Shapes.of(column);
            if (shapes != null) {
                claims.require(columnTopic(column));
                String key = shapes.footerKey();
                String definition = key == null ? null : claims.require(keyTopic(key));
                if (key != null && definition != null && KeyValues.indexOf(keys, key) < 0) {
                    keys.add(KeyValue.of(key, definition));
                }
            }
        }
    }

    private static String columnTopic(Column column) {
        return "the crs of column " + ColumnNames.quote(column.path());
    }

    private static String keyTopic(String key) {
        return "the crs in the footer key " + key;
    }
}
