package dev.marquetry.internal.metadata;

import dev.marquetry.internal.parquet.footer.KeyValue;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.LogicalType;
import dev.marquetry.internal.schema.PhysicalType;
import dev.marquetry.internal.schema.Schema;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The keys by which Spark and Hive choose a calendar and a zone to read stored dates and timestamps in. A file has a
 * say only on the kinds of value that it holds. One without Spark's keys counts as proleptic Gregorian, as the format
 * defines; one without Hive's as UTC and hybrid, as Hive assumes.
 */
final class Calendars {
    private static final String SPARK_VERSION = "org.apache.spark.version";
    private static final String SPARK_LEGACY_DATES = "org.apache.spark.legacyDateTime";
    private static final String SPARK_LEGACY_INT96 = "org.apache.spark.legacyINT96";
    private static final String SPARK_ZONE = "org.apache.spark.timeZone";
    private static final String HIVE_ZONE = "writer.time.zone";
    private static final String HIVE_PROLEPTIC = "writer.date.proleptic";
    private static final String HIVE_LEGACY_ZONES = "writer.zone.conversion.legacy";
    private static final List<String> SPARK_KEYS =
            List.of(SPARK_VERSION, SPARK_LEGACY_DATES, SPARK_LEGACY_INT96, SPARK_ZONE);
    private static final List<String> HIVE_KEYS = List.of(HIVE_ZONE, HIVE_PROLEPTIC, HIVE_LEGACY_ZONES);

    /** Spark compares versions as text. */
    private static final String FIRST_PROLEPTIC_DATES = "3.0.0";

    private static final String FIRST_PROLEPTIC_INT96 = "3.1.0";
    private static final String LEGACY = "Julian before 1582";
    private static final String PROLEPTIC = "proleptic Gregorian";
    private static final String UNSTATED = "not stated";

    private static final String DATES =
            "Spark's calendar for dates and timestamps (" + SPARK_VERSION + ", " + SPARK_LEGACY_DATES + ")";
    private static final String INT96 =
            "Spark's calendar for INT96 timestamps (" + SPARK_VERSION + ", " + SPARK_LEGACY_INT96 + ")";
    private static final String FOOTER_KEY = "the footer key ";
    private static final String WITHOUT_SPARK = "a file with dates but without Spark's keys";

    private Calendars() {}

    /** The kinds of value in a schema. */
    private record Holds(boolean dates, boolean timestamps, boolean int96) {
        static Holds of(Schema schema) {
            boolean dates = false;
            boolean timestamps = false;
            boolean int96 = false;
            for (Column column : schema.columns()) {
                LogicalType meaning = column.element().logicalType();
                dates |= meaning instanceof LogicalType.Date;
                timestamps |= meaning instanceof LogicalType.Timestamp;
                int96 |= column.type() == PhysicalType.INT96;
            }
            return new Holds(dates, timestamps, int96);
        }

        boolean datesOrTimestamps() {
            return dates || timestamps;
        }

        boolean instants() {
            return timestamps || int96;
        }

        boolean any() {
            return dates || instants();
        }
    }

    static boolean isKey(String key) {
        return SPARK_KEYS.contains(key) || HIVE_KEYS.contains(key);
    }

    static void read(Map<String, KeyValue> keys, Schema schema, String file, long rows, Claims claims) {
        String version = text(keys, SPARK_VERSION, "");
        if (!version.isEmpty()) {
            claims.put(SPARK_VERSION, version, file);
        }
        Holds holds = Holds.of(schema);
        if (rows > 0 && holds.any()) {
            readSpark(keys, version, holds, file, claims);
            readHive(keys, holds, file, claims);
        }
    }

    private static void readSpark(Map<String, KeyValue> keys, String version, Holds holds, String file, Claims claims) {
        boolean spark = !version.isEmpty();
        boolean legacyDates =
                spark && (version.compareTo(FIRST_PROLEPTIC_DATES) < 0 || keys.containsKey(SPARK_LEGACY_DATES));
        boolean legacyInt96 =
                spark && (version.compareTo(FIRST_PROLEPTIC_INT96) < 0 || keys.containsKey(SPARK_LEGACY_INT96));
        if (!spark) {
            claims.put(WITHOUT_SPARK, "", file);
        }
        if (holds.datesOrTimestamps()) {
            claims.put(DATES, legacyDates ? LEGACY : PROLEPTIC, file);
        }
        if (holds.int96) {
            claims.put(INT96, legacyInt96 ? LEGACY : PROLEPTIC, file);
        }
        if ((legacyDates && holds.timestamps) || (legacyInt96 && holds.int96)) {
            claims.put(FOOTER_KEY + SPARK_ZONE, text(keys, SPARK_ZONE, UNSTATED), file);
        }
    }

    private static void readHive(Map<String, KeyValue> keys, Holds holds, String file, Claims claims) {
        claims.put(FOOTER_KEY + HIVE_PROLEPTIC, text(keys, HIVE_PROLEPTIC, "false"), file);
        if (holds.instants()) {
            claims.put(FOOTER_KEY + HIVE_ZONE, text(keys, HIVE_ZONE, "UTC"), file);
            if (keys.containsKey(HIVE_LEGACY_ZONES)) {
                claims.put(FOOTER_KEY + HIVE_LEGACY_ZONES, text(keys, HIVE_LEGACY_ZONES, ""), file);
            }
        }
        for (String key : HIVE_KEYS) {
            if (keys.containsKey(key)) {
                claims.put(key, "", file);
            }
        }
    }

    /**
     * Refuses files that disagree on a kind of value that the output holds. Where their keys differ but mean the same,
     * puts keys of that meaning in {@code keys}, which holds those that all files share.
     */
    static void carry(Claims claims, List<KeyValue> keys, Change change) {
        Holds holds = Holds.of(change.output());
        String dates = settle(claims, DATES, holds.datesOrTimestamps());
        String int96 = settle(claims, INT96, holds.int96);
        String zone = settle(claims, FOOTER_KEY + SPARK_ZONE, holds.instants());
        for (String key : HIVE_KEYS) {
            String value =
                    settle(claims, FOOTER_KEY + key, key.equals(HIVE_PROLEPTIC) ? holds.any() : holds.instants());
            if (value != null && claims.get(key) != null) {
                add(keys, key, value);
            }
        }
        Claim versions = claims.get(SPARK_VERSION);
        if (versions == null) {
            return;
        }
        String version = versions.high();
        version = PROLEPTIC.equals(dates) ? latest(version, FIRST_PROLEPTIC_DATES) : version;
        version = PROLEPTIC.equals(int96) ? latest(version, FIRST_PROLEPTIC_INT96) : version;
        add(keys, SPARK_VERSION, version);
        if (LEGACY.equals(dates) && version.compareTo(FIRST_PROLEPTIC_DATES) >= 0) {
            add(keys, SPARK_LEGACY_DATES, "");
        }
        if (LEGACY.equals(int96) && version.compareTo(FIRST_PROLEPTIC_INT96) >= 0) {
            add(keys, SPARK_LEGACY_INT96, "");
        }
        if (zone != null && !zone.equals(UNSTATED)) {
            add(keys, SPARK_ZONE, zone);
        }
        Claim withoutSpark = claims.get(WITHOUT_SPARK);
        if (withoutSpark != null && holds.any()) {
            change.note(
                    "Spark will read all dates as " + PROLEPTIC
                            + ", also those of files that it did not write, such as",
                    withoutSpark.lowFile());
        }
    }

    /** The value that the files give. Their disagreement is passed over if the output has no value that it governs. */
    private static @Nullable String settle(Claims claims, String topic, boolean governsOutput) {
        Claim claim = claims.get(topic);
        return claim != null && (governsOutput || claim.agreed()) ? claims.require(topic) : null;
    }

    private static String latest(String version, String other) {
        return version.compareTo(other) >= 0 ? version : other;
    }

    private static void add(List<KeyValue> keys, String key, String value) {
        if (KeyValues.indexOf(keys, key) < 0) {
            keys.add(KeyValue.of(key, value));
        }
    }

    private static String text(Map<String, KeyValue> keys, String key, String otherwise) {
        KeyValue entry = keys.get(key);
        return entry == null ? otherwise : Objects.requireNonNullElse(entry.text(), otherwise);
    }
}
