package dev.marquetry.cli;

import dev.marquetry.ColumnRanges;
import dev.marquetry.Inspection;
import dev.marquetry.Size;
import dev.marquetry.SortKey;
import dev.marquetry.Spread;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** The wording that an inspection's text and its page share. Nothing here is escaped. */
final class Facts {
    private static final int MOST_WRITERS = 3;
    private static final int VALUE_LENGTH = 30;

    /** One line under a label, which is empty if the line continues the one before. */
    record Fact(String label, String text) {}

    private Facts() {}

    static List<Fact> ofLayout(Inspection found) {
        List<Fact> facts = new ArrayList<>();
        facts.add(new Fact(
                "Size",
                size(found.bytes()) + " on disk, " + size(found.uncompressedBytes()) + " uncompressed, about "
                        + size(found.decodedBytes()) + " decoded"));
        facts.add(new Fact("Files", spread(found.fileBytes(), Facts::size, "")));
        if (found.rowGroups() > 0) {
            facts.add(new Fact("Row groups", spread(found.rowGroupRows(), Text::number, " rows")));
            facts.add(new Fact("", spread(found.rowGroupBytes(), Facts::size, "")));
        }
        StringJoiner codecs = new StringJoiner(", ").setEmptyValue("none");
        for (Map.Entry<String, Long> codec : largestFirst(found.codecs())) {
            codecs.add(codec.getKey() + " (" + size(codec.getValue()) + ")");
        }
        facts.add(new Fact("Codecs", codecs.toString()));
        List<Map.Entry<String, Long>> writers = largestFirst(found.writers());
        String label = "Writers";
        for (Map.Entry<String, Long> writer : first(writers, MOST_WRITERS)) {
            String name = writer.getKey().isEmpty() ? "not stated" : Text.shorten(writer.getKey(), 80);
            facts.add(new Fact(label, name + " (" + Text.count(writer.getValue(), "file") + ")"));
            label = "";
        }
        if (writers.size() > MOST_WRITERS) {
            facts.add(new Fact("", more(writers.size() - MOST_WRITERS, "writer")));
        }
        StringJoiner order = new StringJoiner(",", "", " within each row group").setEmptyValue("none declared");
        for (SortKey key : found.order()) {
            order.add(key.toString());
        }
        facts.add(new Fact("Order", order.toString()));
        return facts;
    }

    static List<Fact> ofColumn(ColumnRanges ranges, Inspection found) {
        Inspection.Column column = ranges.column();
        List<Fact> facts = new ArrayList<>();
        facts.add(new Fact(
                "Size", size(column.bytes()) + " on disk, " + size(ranges.uncompressedBytes()) + " uncompressed"));
        facts.add(new Fact("Encodings", column.encodings().isEmpty() ? "none" : String.join(", ", column.encodings())));
        facts.add(new Fact(
                "Nulls", ranges.nulls().isPresent() ? Text.number(ranges.nulls().getAsLong()) : "not stated"));
        facts.add(new Fact(
                "Lookup",
                "reads about " + Text.percent(ranges.lookupShare()) + " of the row groups ("
                        + Text.number(Math.round(ranges.lookupShare() * found.rowGroups())) + " of "
                        + Text.number(found.rowGroups()) + ")"));
        if (ranges.unboundedRowGroups() > 0) {
            facts.add(new Fact("", "no usable statistics in " + Text.count(ranges.unboundedRowGroups(), "row group")));
        }
        return facts;
    }

    static List<Fact> ofFilter(Inspection.Reading read, Inspection found) {
        return List.of(
                new Fact("Files", part(read.files(), found.files(), Text::number)),
                new Fact("Row groups", part(read.rowGroups(), found.rowGroups(), Text::number)),
                new Fact("Rows", part(read.rows(), found.rows(), Text::number)),
                new Fact("Bytes", part(read.bytes(), read.totalBytes(), Facts::size)));
    }

    static String ofSchema(Inspection.Schema schema) {
        return Text.count(schema.columns(), "column") + " in " + Text.count(schema.files(), "file") + " ("
                + Text.count(schema.rows(), "row") + "), first in " + schema.firstFile();
    }

    static String ofPartitions(Inspection found, List<Inspection.Partition> largestFirst) {
        return Text.number(largestFirst.size()) + " by " + String.join(", ", found.partitionKeys()) + "; the median is "
                + size(largestFirst.get(largestFirst.size() / 2).bytes()) + " and the largest holds "
                + Text.percent((double) largestFirst.get(0).bytes() / found.bytes()) + " of the bytes";
    }

    static String path(Inspection.Partition partition) {
        return partition.path().isEmpty() ? "(no folder)" : partition.path();
    }

    static String value(@Nullable String bound) {
        return Text.shorten(Objects.requireNonNullElse(bound, ""), VALUE_LENGTH);
    }

    static String size(long bytes) {
        return new Size(Math.max(0, bytes)).toString();
    }

    /** {@code and 3 more files}. */
    static String more(long count, String noun) {
        return "and " + Text.count(count, "more " + noun);
    }

    static long bytesOf(List<Inspection.Column> columns) {
        long bytes = 0;
        for (Inspection.Column column : columns) {
            bytes += column.bytes();
        }
        return bytes;
    }

    static <T> List<T> first(List<T> all, int most) {
        return all.subList(0, Math.min(most, all.size()));
    }

    /** All, or {@code most} at even steps from the first to the last. */
    static <T> List<T> evenly(List<T> all, int most) {
        if (all.size() <= most) {
            return all;
        }
        List<T> some = new ArrayList<>();
        for (long i = 0; i < most; i++) {
            some.add(all.get((int) (i * (all.size() - 1) / (most - 1))));
        }
        return some;
    }

    static <T> List<T> largestFirst(Collection<T> all, ToLongFunction<T> size) {
        List<T> sorted = new ArrayList<>(all);
        sorted.sort((first, second) -> Long.compare(size.applyAsLong(second), size.applyAsLong(first)));
        return sorted;
    }

    private static List<Map.Entry<String, Long>> largestFirst(Map<String, Long> counts) {
        return largestFirst(counts.entrySet(), Map.Entry::getValue);
    }

    private static String part(long part, long whole, LongFunction<String> format) {
        return format.apply(part) + " of " + format.apply(whole) + " ("
                + Text.percent((double) part / Math.max(1, whole)) + ")";
    }

    private static String spread(Spread spread, LongFunction<String> format, String unit) {
        return spread.min() == spread.max()
                ? format.apply(spread.min()) + unit
                : format.apply(spread.min()) + " to " + format.apply(spread.max()) + unit + ", median "
                        + format.apply(spread.median());
    }
}
