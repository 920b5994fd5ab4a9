package dev.marquetry;

import dev.marquetry.internal.batch.Bitmaps;
import dev.marquetry.internal.batch.ColumnData;
import dev.marquetry.internal.batch.Dictionaries;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Text and other bytes. Value {@code i} is the {@link #bytes} from {@code offsets()[i]} up to, but not including,
 * {@code offsets()[i + 1]}.
 *
 * <p>A column may instead be {@link #isCoded coded}: value {@code i} is then entry {@code codes()[i]} of a {@link
 * #dictionary}. Every method works on such a column too, but {@link #bytes} and {@link #offsets} first copy its values
 * into new arrays.
 */
public final class BinaryColumn extends Column {
    private final ColumnData.@Nullable Codes coded;
    private volatile ColumnData.@Nullable Strings strings;

    BinaryColumn(ColumnData data) {
        super(data, List.of());
        this.coded = data.content() instanceof ColumnData.Codes codes ? codes : null;
        this.strings = data.content() instanceof ColumnData.Strings plain ? plain : null;
    }

    /** A column of {@code size} values, which take the first {@code size + 1} offsets. Nothing is copied. */
    public static BinaryColumn of(byte[] bytes, int[] offsets, int size) {
        return new BinaryColumn(checked(size, offsets.length - 1, new ColumnData.Strings(bytes, offsets)));
    }

    /**
     * A copy of some text, any of which may be null, in UTF-8.
     *
     * @throws UsageException if a value holds half of a surrogate pair, which UTF-8 cannot store
     */
    public static BinaryColumn of(@Nullable String... values) {
        byte[] @Nullable [] encoded = new byte[values.length][];
        for (int i = 0; i < values.length; i++) {
            String value = values[i];
            if (value != null && hasHalfPair(value)) {
                throw new UsageException(
                        "value " + i + " holds half of a surrogate pair; cut text only between code points");
            }
            encoded[i] = value == null ? null : value.getBytes(StandardCharsets.UTF_8);
        }
        return ofBytes(Arrays.asList(encoded));
    }

    /** A whole pair is one code point, so a code point that is a surrogate stands alone. */
    private static boolean hasHalfPair(String text) {
        for (int i = 0, point; i < text.length(); i += Character.charCount(point)) {
            point = text.codePointAt(i);
            if (point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE) {
                return true;
            }
        }
        return false;
    }

    /** A copy of some values, any of which may be null. */
    public static BinaryColumn ofBytes(List<byte @Nullable []> values) {
        int[] offsets = new int[values.size() + 1];
        long[] validity = new long[Bitmaps.words(values.size())];
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        int size = 0;
        for (byte[] value : values) {
            if (value != null) {
                bytes.writeBytes(value);
                validity[size >>> 6] |= 1L << size;
            }
            offsets[++size] = bytes.size();
        }
        return of(bytes.toByteArray(), offsets, size).withValidity(validity).asBinaries();
    }

    /** A column of the first {@code size} codes into a dictionary that has no nulls. Nothing is copied. */
    public static BinaryColumn coded(int[] codes, BinaryColumn dictionary, int size) {
        if (dictionary.nullCount() > 0) {
            throw new UsageException("the dictionary has a null entry; mark the column's values as null instead");
        }
        return new BinaryColumn(
                checked(size, codes.length, new ColumnData.Codes(codes, dictionary.strings(), dictionary.size())));
    }

    /** The value at an index as UTF-8 text, or null. */
    public @Nullable String getString(int index) {
        if (isNull(index)) {
            return null;
        }
        int entry = entry(index);
        int[] offsets = entries().offsets();
        return new String(
                entries().bytes(), offsets[entry], offsets[entry + 1] - offsets[entry], StandardCharsets.UTF_8);
    }

    /** A copy of the value at an index, or null. */
    public byte @Nullable [] getBytes(int index) {
        if (isNull(index)) {
            return null;
        }
        int entry = entry(index);
        return Arrays.copyOfRange(
                entries().bytes(), entries().offsets()[entry], entries().offsets()[entry + 1]);
    }

    /** The bytes of all values: the array itself. */
    public byte[] bytes() {
        return strings().bytes();
    }

    /** The array itself, of at least {@code size() + 1} entries. A scan starts it at 0, and leaves a null value empty. */
    public int[] offsets() {
        return strings().offsets();
    }

    /** Whether the values are held as {@link #codes}. In a scan this can differ from batch to batch. */
    public boolean isCoded() {
        return coded != null;
    }

    /** The index of each value in the dictionary: the array itself. A scan leaves zero where a value is null. */
    public int[] codes() {
        return requireCoded().codes();
    }

    /**
     * The values that the codes stand for, some of which may be unused. A scan never reuses these arrays for other
     * values, so batches whose dictionaries have the same array of {@link #offsets} have the same dictionary.
     */
    public BinaryColumn dictionary() {
        return new BinaryColumn(
                new ColumnData(requireCoded().entries(), null, requireCoded().dictionary()));
    }

    private ColumnData.Codes requireCoded() {
        if (coded == null) {
            throw new UsageException("the column has no dictionary; ask isCoded first");
        }
        return coded;
    }

    private int entry(int index) {
        return coded == null ? index : coded.codes()[index];
    }

    private ColumnData.Strings entries() {
        return coded == null ? strings() : coded.dictionary();
    }

    private ColumnData.Strings strings() {
        ColumnData.Strings expanded = strings;
        if (expanded == null) {
            expanded = MarquetryException.translating(() -> Dictionaries.expand(data()));
            strings = expanded;
        }
        return expanded;
    }
}
