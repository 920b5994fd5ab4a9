package dev.marquetry.internal.partition;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.marquetry.internal.column.Binaries;
import dev.marquetry.internal.column.Integers;
import dev.marquetry.internal.column.Values;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.layout.HiveNames;
import dev.marquetry.internal.logical.Meaning;
import dev.marquetry.internal.logical.Scalar;
import dev.marquetry.internal.logical.ValueText;
import dev.marquetry.internal.schema.ColumnNames;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Names one key's folders. Values share a name only if they are the same number (every NaN, a decimal however padded),
 * or if empty text was asked to join null. Thread-safe.
 */
final class FolderNames {
    /** What every common disk allows. Checked here so that a job stops at the first such value. */
    private static final int MAX_BYTES = 255;

    /** No text is made of a value past this length, since that takes several copies outside the budget. */
    private static final int MAX_VALUE_BYTES = 64 << 10;

    private static final int RECENT_BITS = 13;
    private static final int GOLDEN = 0x9E3779B9;

    private record Named(Scalar value, String name) {}

    private final PartitionKey key;
    private final boolean emptyAsNull;
    private final Meaning meaning;
    private final String columnName;

    /** Saves spelling a value in every block. Entries are immutable, so a race loses only work. */
    private final @Nullable Named[] recent = new Named[1 << RECENT_BITS];

    volatile boolean foundEmpty;
    volatile boolean foundOtherNan;

    FolderNames(PartitionKey key, boolean emptyAsNull) {
        this.key = key;
        this.emptyAsNull = emptyAsNull;
        this.meaning = Meaning.of(key.column());
        this.columnName = ColumnNames.quote(key.column().path());
    }

    /** The name for one of some transformed values; the index past the last stands for null. */
    String of(Values values, int index) {
        if (index == values.size()) {
            return name(null);
        }
        Scalar value = values instanceof Binaries binaries
                ? binary(binaries, index)
                : new Scalar.Word(((Integers) values).get(index));
        int slot = (value.hashCode() * GOLDEN) >>> (Integer.SIZE - RECENT_BITS);
        Named named = recent[slot];
        if (named == null || !named.value.equals(value)) {
            named = new Named(value, name(text(value)));
            recent[slot] = named;
        }
        return named.name;
    }

    /** Whether a value was found that does not read back from its folder as it was. */
    boolean mergedValues() {
        return (foundEmpty && emptyAsNull) || foundOtherNan;
    }

    List<String> notes() {
        List<String> notes = new ArrayList<>();
        if (foundEmpty) {
            notes.add("column " + columnName + " holds empty text, "
                    + (emptyAsNull
                            ? "which shares the folder of null and reads back from it as null"
                            : "whose folder " + name("") + " Spark refuses to read. DuckDB, Polars and pyarrow read"
                                    + " it; for Spark, merge it with null by --empty-as-null"));
        }
        if (foundOtherNan) {
            notes.add("column " + columnName + " holds NaNs with a sign or a payload, which the folder " + name("NaN")
                    + " does not record; --keep-keys keeps their bits in the files");
        }
        return notes;
    }

    private Scalar binary(Binaries values, int index) {
        if (values.length(index) > MAX_VALUE_BYTES) {
            throw tooLong(values.length(index));
        }
        return new Scalar.Binary(Arrays.copyOfRange(values.data(), values.offset(index), values.start(index + 1)));
    }

    private @Nullable String text(Scalar value) {
        String text = key.transform().spelling().apply(value);
        if (meaning == Meaning.FLOAT && !value.equals(ValueText.of(key.column()).tryParse(text))) {
            foundOtherNan = true;
        }
        if (meaning == Meaning.TEXT
                && value instanceof Scalar.Binary binary
                && !Arrays.equals(binary.bytes(), text.getBytes(UTF_8))) {
            throw Failure.unsupported("column " + columnName + " holds text that is not UTF-8, which cannot name a"
                    + " folder. Mend it, or partition by bucket(N," + columnName + ")");
        }
        if (text.isEmpty()) {
            foundEmpty = true;
        }
        return text.isEmpty() && emptyAsNull ? null : text;
    }

    private String name(@Nullable String text) {
        String name;
        try {
            name = HiveNames.segment(key.folderName(), text);
        } catch (Failure failure) {
            throw failure.at("column " + columnName);
        }
        int bytes = name.getBytes(UTF_8).length;
        if (bytes > MAX_BYTES) {
            throw tooLong(bytes);
        }
        return name;
    }

    private Failure tooLong(int bytes) {
        return Failure.unsupported("a value of column " + columnName + " needs " + bytes + " bytes of a folder's name,"
                + " and disks allow " + MAX_BYTES + ". Partition by truncate(N," + columnName + ") with a small N, or"
                + " by bucket(N," + columnName + ")");
    }
}
