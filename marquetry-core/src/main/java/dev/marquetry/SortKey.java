package dev.marquetry;

import dev.marquetry.internal.job.KeySetting;
import dev.marquetry.internal.schema.ColumnNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One key of an order. Nulls come last unless said, in either direction. NaN is above every number, and text orders by
 * its bytes.
 *
 * <p>Columns are named as on the command line: {@code a.b} is the field {@code b} of the struct {@code a}, and a part
 * in double quotes or backticks is taken literally.
 */
public final class SortKey {
    private static final String HILBERT = "hilbert(";

    private final KeySetting setting;

    private SortKey(List<String> columns, boolean hilbert, boolean descending, boolean nullsFirst) {
        if (columns.contains("")) {
            throw new UsageException("a sort key lacks its column; write keys like a,b:desc");
        }
        if (hilbert && columns.size() < 2) {
            throw new UsageException("hilbert needs two columns or more; write it like hilbert(a,b)");
        }
        if (hilbert && (descending || nullsFirst)) {
            throw new UsageException("hilbert has no direction and no place for nulls; leave them out");
        }
        this.setting = new KeySetting(List.copyOf(columns), hilbert, descending, nullsFirst);
    }

    /** The smallest value first. */
    public static SortKey ascending(String column) {
        return new SortKey(List.of(column), false, false, false);
    }

    /** The largest value first. */
    public static SortKey descending(String column) {
        return new SortKey(List.of(column), false, true, false);
    }

    /** Clusters rows along a Hilbert curve, so that a filter on any of the columns can skip most of the data. */
    public static SortKey hilbert(String... columns) {
        return new SortKey(List.of(columns), true, false, false);
    }

    /** This key with its nulls before every value. */
    public SortKey nullsFirst() {
        return new SortKey(setting.columns(), setting.hilbert(), setting.descending(), true);
    }

    /**
     * Reads keys such as {@code a,b:desc,c.d:desc:nulls-first} or {@code day,hilbert(x,y)}. A column may be followed by
     * {@code :asc} or {@code :desc}, and by {@code :nulls-first} or {@code :nulls-last}.
     */
    public static List<SortKey> parse(String keys) {
        List<SortKey> parsed = new ArrayList<>();
        for (String key : split(keys, ',')) {
            parsed.add(parseOne(key));
        }
        return List.copyOf(parsed);
    }

    private static SortKey parseOne(String key) {
        List<String> parts = split(key, ':');
        Boolean descending = null;
        Boolean nullsFirst = null;
        for (String part : parts.subList(1, parts.size())) {
            String word = part.toLowerCase(Locale.ROOT);
            if (descending == null && (word.equals("asc") || word.equals("desc"))) {
                descending = word.equals("desc");
            } else if (nullsFirst == null && (word.equals("nulls-first") || word.equals("nulls-last"))) {
                nullsFirst = word.equals("nulls-first");
            } else {
                throw new UsageException("the sort key " + key + " cannot take '" + part + "'; a key takes asc or"
                        + " desc, and nulls-first or nulls-last. Put a name that holds a colon in double quotes");
            }
        }
        String name = parts.get(0);
        boolean hilbert = name.regionMatches(true, 0, HILBERT, 0, HILBERT.length()) && name.endsWith(")");
        List<String> columns =
                hilbert ? split(name.substring(HILBERT.length(), name.length() - 1), ',') : List.of(name);
        for (String column : columns) {
            if (split(column, ':').size() > 1) {
                throw new UsageException("hilbert cannot take " + column + ", as a curve has no direction and no place"
                        + " for nulls; give only the column. Put a name that holds a colon in double quotes");
            }
        }
        return new SortKey(columns, hilbert, descending != null && descending, nullsFirst != null && nullsFirst);
    }

    private static List<String> split(String text, char separator) {
        return MarquetryException.translating(() -> ColumnNames.split(text, separator));
    }

    static List<KeySetting> settings(List<SortKey> keys) {
        List<KeySetting> settings = new ArrayList<>();
        for (SortKey key : keys) {
            settings.add(key.setting);
        }
        return List.copyOf(settings);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof SortKey key && setting.equals(key.setting);
    }

    @Override
    public int hashCode() {
        return setting.hashCode();
    }

    /** The key as {@link #parse} reads it. */
    @Override
    public String toString() {
        String columns = String.join(",", setting.columns());
        return setting.hilbert()
                ? HILBERT + columns + ")"
                : columns + (setting.descending() ? ":desc" : "") + (setting.nullsFirst() ? ":nulls-first" : "");
    }
}
