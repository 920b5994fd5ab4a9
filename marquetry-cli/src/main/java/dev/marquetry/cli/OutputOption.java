package dev.marquetry.cli;

import dev.marquetry.Compression;
import dev.marquetry.Encodings;
import dev.marquetry.Format;
import dev.marquetry.IfExists;
import dev.marquetry.Job;
import dev.marquetry.Size;
import java.util.List;

/** The options with a value that say how a job writes, in the order of the help. A lambda each would slow the start. */
enum OutputOption {
    FORMAT("--format", "FORMAT", "parquet (the default), or arrow for Arrow IPC files.", "parquet", "arrow"),
    IF_EXISTS(
            "--if-exists",
            "MODE",
            "fail (the default), append, replace-partitions or replace. Replacing the input rewrites it in place.",
            "fail",
            "append",
            "replace-partitions",
            "replace"),
    COMPRESSION(
            "--compression",
            "CODEC",
            "none, snappy, lz4, zstd[:level] or gzip[:level]. Default: each column's in the input.",
            "none",
            "snappy",
            "lz4",
            "zstd",
            "gzip"),
    ENCODINGS(
            "--encodings",
            "SET",
            "portable (the default), or compact for delta encodings where they are smaller.",
            "portable",
            "compact"),
    ROW_GROUP_ROWS("--row-group-rows", "N", "The most rows in a row group. Default: 1048576."),
    ROW_GROUP_SIZE("--row-group-size", "SIZE", "The largest row group, before compression. Default: 128MiB."),
    MAX_FILE_ROWS("--max-file-rows", "N", "The most rows in each file of a folder."),
    MAX_FILE_SIZE("--max-file-size", "SIZE", "The largest file of a folder, on disk. Default: 1GiB."),
    FILE_NAME(
            "--file-name", "PATTERN", "The names of a folder's files, with {n} and {uuid}. Default: part-{n}.parquet."),
    MAX_OPEN_FILES(
            "--max-open-files", "N", "The most output files open at once. Default: a quarter of the process's limit."),
    MAX_PARTITIONS("--max-partitions", "N", "Stop at more partitions than this. Default: 100000."),
    BLOOM_FILTER(
            "--bloom-filter",
            "COLUMNS",
            "Write Bloom filters for these columns, or for none with ''. Default: those that had one.");

    private final String word;
    private final String label;
    private final String description;

    @SuppressWarnings("ImmutableEnumChecker") // From List.of.
    private final List<String> choices;

    OutputOption(String word, String label, String description, String... choices) {
        this.word = word;
        this.label = label;
        this.description = description;
        this.choices = List.of(choices);
    }

    Option declare(Syntax syntax) {
        return choices.isEmpty()
                ? syntax.option(label, description, word)
                : syntax.choice(label, choices, description, word);
    }

    Job set(Job job, String text) {
        return switch (this) {
            case FORMAT -> job.format(Format.parse(text));
            case IF_EXISTS -> job.ifExists(IfExists.parse(text));
            case COMPRESSION -> job.compression(Compression.parse(text));
            case ENCODINGS -> job.encodings(Encodings.parse(text));
            case ROW_GROUP_ROWS -> job.rowGroupRows(Option.number(text));
            case ROW_GROUP_SIZE -> job.rowGroupSize(Size.parse(text));
            case MAX_FILE_ROWS -> job.maxFileRows(Option.number(text));
            case MAX_FILE_SIZE -> job.maxFileSize(Size.parse(text));
            case FILE_NAME -> job.fileName(text);
            case MAX_OPEN_FILES -> job.maxOpenFiles(Option.number(text));
            case MAX_PARTITIONS -> job.maxPartitions(Option.number(text));
            case BLOOM_FILTER -> job.bloomFilters(text);
        };
    }
}
