package dev.marquetry.cli;

import dev.marquetry.ColumnRanges;
import dev.marquetry.Inspection;
import dev.marquetry.Size;
import dev.marquetry.SortKey;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Finds the advice that an inspection's figures support. Its commands write to a new name, and replace nothing. */
final class Advisor {
    /** Fewer files or row groups than this cost too little to be worth a rewrite. */
    private static final int MANY = 8;

    /** A rewrite must divide their number by at least this. */
    private static final int GAIN = 4;

    private static final long SMALL_FILE_BYTES = 16_000_000;
    private static final long FULL_FILE_BYTES = 1L << 30;
    private static final long TINY_ROW_GROUP_ROWS = 20_000;
    private static final long TINY_ROW_GROUP_BYTES = 4_000_000;
    private static final long MODEST_ROW_GROUP_ROWS = 1 << 17;
    private static final long FULL_ROW_GROUP_ROWS = 1 << 20;
    private static final int MANY_PARTITIONS = 100;
    private static final long TINY_PARTITION_BYTES = 1_000_000;

    /** A sorted partition has a value in at most two row groups that hold other values too. */
    private static final double SORTED_OVERLAP = 2.5;

    private static final double NOTABLE_LOOKUP_SHARE = 0.1;
    private static final String PARQUET = ".parquet";

    private final Inspection found;
    private final List<String> inputs;
    private final int partitions;
    private final List<Advice> advice = new ArrayList<>();

    /** {@code inputs} are as they were typed. */
    Advisor(Inspection found, List<String> inputs) {
        this.found = found;
        this.inputs = inputs;
        this.partitions = Math.max(1, found.partitions().size());
    }

    /** None while a rewrite would be refused. */
    List<Advice> advise() {
        if (found.damaged().isEmpty() && found.conflicts().isEmpty()) {
            checkPartitions();
            checkFiles();
            checkRowGroups();
            for (ColumnRanges ranges : found.ranges()) {
                checkOverlap(ranges);
            }
        }
        return advice;
    }

    private void checkPartitions() {
        if (partitions < MANY_PARTITIONS || found.bytes() / partitions >= TINY_PARTITION_BYTES) {
            return;
        }
        StringJoiner keys = new StringJoiner(",");
        for (Inspection.Column column : found.columns()) {
            if (column.partitionKey() && column.sortable()) {
                keys.add(column.name());
            }
        }
        add(
                "tiny_partitions",
                "Tiny partitions: " + Text.number(partitions) + " of them average "
                        + new Size(found.bytes() / partitions) + ". Without the folders, readers open far fewer files.",
                "partition",
                "unpartitioned",
                keys.length() == 0 ? List.of() : option("--sort-by", keys.toString()));
    }

    private void checkFiles() {
        long needed = partitions + found.bytes() / FULL_FILE_BYTES;
        long median = found.fileBytes().median();
        if (found.files() >= Math.max(MANY, GAIN * needed) && median < SMALL_FILE_BYTES) {
            add(
                    "small_files",
                    "Small files: the median of " + Text.number(found.files()) + " is " + new Size(median)
                            + ", and a reader opens and parses each.",
                    "compact",
                    "compacted",
                    List.of());
        }
    }

    /** Files of one row group each are only small files. */
    private void checkRowGroups() {
        long median = found.rowGroupRows().median();
        if (found.rowGroups() >= Math.max(Math.max(MANY, 2L * found.files()), (long) GAIN * partitions)
                && median < TINY_ROW_GROUP_ROWS
                && found.rowGroupBytes().median() < TINY_ROW_GROUP_BYTES) {
            add(
                    "tiny_row_groups",
                    "Tiny row groups: the median of " + Text.number(found.rowGroups()) + " has "
                            + Text.count(median, "row") + ", which makes footers large and compression poor.",
                    "compact",
                    "compacted",
                    List.of());
        }
    }

    private void checkOverlap(ColumnRanges ranges) {
        if (!ranges.chosen()
                || !ranges.column().sortable()
                || ranges.lookupShare() < NOTABLE_LOOKUP_SHARE
                || ranges.mixedRowGroups() < SORTED_OVERLAP * partitions) {
            return;
        }
        String name = ranges.column().name();
        List<String> options = new ArrayList<>(option("--by", sortKeys(name)));
        if (found.rows() / partitions < 2 * MANY * FULL_ROW_GROUP_ROWS) {
            // Full row groups would be too few to skip any.
            options.addAll(List.of("--row-group-rows", Long.toString(skippableRowGroupRows())));
        }
        add(
                "overlapping_ranges",
                "Overlapping ranges: a lookup of one " + name + " reads " + Text.percent(ranges.lookupShare())
                        + " of the row groups. If queries filter on it, sort by it.",
                "sort",
                "sorted",
                options);
    }

    /** The input's mean, raised where that leaves enough row groups: readers pay for each one's metadata. */
    private long skippableRowGroupRows() {
        long mean = (found.rows() + found.rowGroups() - 1) / found.rowGroups();
        long floor = Math.min(MODEST_ROW_GROUP_ROWS, found.rows() / partitions / (2 * MANY));
        return Math.min(FULL_ROW_GROUP_ROWS, Math.max(mean, floor));
    }

    /** A declared order that starts with the column is kept whole. */
    private String sortKeys(String name) {
        StringJoiner declared = new StringJoiner(",");
        for (SortKey key : found.order()) {
            declared.add(key.toString());
        }
        String keys = declared.toString();
        return keys.startsWith(name + ",") || keys.startsWith(name + ":") ? keys : name;
    }

    private static List<String> option(String name, String value) {
        return value.startsWith("-") ? List.of(name + "=" + value) : List.of(name, value);
    }

    private void add(String kind, String reason, String command, String outputName, List<String> options) {
        List<String> arguments = new ArrayList<>(List.of(command));
        for (String input : inputs) {
            arguments.add(input.startsWith("-") ? "./" + input : input);
        }
        arguments.addAll(options);
        arguments.add("-o");
        arguments.add(
                freeName(outputName, found.files() == 1 && found.partitions().isEmpty() ? PARQUET : ""));
        advice.add(new Advice(kind, reason, arguments));
    }

    /** In the working folder or, if that is part of the input, in the nearest one above it that is not. */
    private String freeName(String stem, String extension) {
        Path here = Path.of("").toAbsolutePath();
        Path folder = here;
        while (folder.getParent() != null
                && (LocalInputs.covering(folder, found.inputs()) != null
                        || String.valueOf(folder.getFileName()).contains("="))) {
            folder = folder.getParent();
        }
        Path output = folder.resolve(stem + extension);
        for (int number = 2; Files.exists(output, LinkOption.NOFOLLOW_LINKS); number++) {
            output = folder.resolve(stem + "-" + number + extension);
        }
        return here.relativize(output).toString();
    }
}
