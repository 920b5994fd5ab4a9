package dev.marquetry.internal.metadata;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.marquetry.internal.parquet.footer.KeyValue;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The keys that we can read into a {@link Description}, unite across files, and write for another schema. */
enum DescribedKey {
    PANDAS("pandas"),
    GEO("geo"),
    SPARK("org.apache.spark.sql.parquet.row.metadata"),
    /** Last, because it holds copies of the others. */
    ARROW("ARROW:schema");

    private static final DescribedKey[] ALL = values();

    private final String key;

    DescribedKey(String key) {
        this.key = key;
    }

    static @Nullable DescribedKey named(String key) {
        for (DescribedKey described : ALL) {
            if (described.key.equals(key)) {
                return described;
            }
        }
        return null;
    }

    String key() {
        return key;
    }

    /** Whether a value that every file has can be copied. Decided without parsing JSON, as most jobs end here. */
    boolean staysTrue(byte[] value, Change change) {
        return change.keepsColumns()
                && switch (this) {
                    case PANDAS -> PandasKey.staysTrue(new String(value, ISO_8859_1), change);
                    case GEO -> !change.takesSubset();
                    case SPARK -> true;
                    case ARROW -> ArrowKey.staysTrue(value, change);
                };
    }

    Description read(byte[] value, String file) {
        return switch (this) {
            case PANDAS -> PandasKey.read(new String(value, UTF_8), file);
            case GEO -> GeoKey.read(new String(value, UTF_8), file);
            case SPARK -> SparkKey.read(new String(value, UTF_8), file);
            case ARROW -> ArrowKey.read(value, file);
        };
    }

    /**
     * The value for the output, or null if nothing is left to say.
     *
     * @param inEveryFile whether the description speaks for all of the input
     * @param mended the other keys of the output
     */
    @Nullable
    String write(Description description, boolean inEveryFile, List<KeyValue> mended, Change change) {
        return switch (this) {
            case PANDAS -> PandasKey.write(description, change);
            case GEO -> GeoKey.write(description, inEveryFile, change);
            case SPARK -> SparkKey.write(description, change);
            case ARROW -> ArrowKey.write(description, inEveryFile, mended, change);
        };
    }
}
