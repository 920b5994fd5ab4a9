package dev.marquetry.cli;

import dev.marquetry.Compression;
import dev.marquetry.Encodings;
import dev.marquetry.Format;
import dev.marquetry.IfExists;
import dev.marquetry.Job;
import dev.marquetry.Size;
import java.util.List;

/** The options that say where and how a job writes. */
final class OutputOptions {
    private final Option output;
    private final Option format;
    private final Option ifExists;
    private final Option allowLoss;
    private final Option verify;
    private final Option compression;
    private final Option encodings;
    private final Option rowGroupRows;
    private final Option rowGroupSize;
    private final Option maxFileRows;
    private final Option maxFileSize;
    private final Option bloomFilters;
    private final Option fileName;
    private final Option maxOpenFiles;
    private final Option maxPartitions;
    private final Option dryRun;

    OutputOptions(Syntax syntax) {
        output = syntax.required(
                "OUTPUT",
                "A name that ends in .parquet or .arrow is one file; any other is a folder.",
                "-o",
                "--output");
        format = syntax.choice(
                "FORMAT",
                List.of("parquet", "arrow"),
                "parquet (the default), or arrow for Arrow IPC files.",
                "--format");
        ifExists = syntax.choice(
                "MODE",
                List.of("fail", "append", "replace-partitions", "replace"),
                "fail (the default), append, replace-partitions or replace. Replacing the input rewrites it in place.",
                "--if-exists");
        allowLoss = syntax.flag(
                "Let a rewrite in place drop rows or columns, and let data be replaced by nothing.", "--allow-loss");
        verify = syntax.flag("Compare the output with the input before it is published.", "--verify");
        dryRun = syntax.flag("Print what would be needed and deleted, and write nothing.", "--dry-run");
        compression = syntax.choice(
                "CODEC",
                List.of("none", "snappy", "lz4", "zstd", "gzip"),
                "none, snappy, lz4, zstd[:level] or gzip[:level]. Default: each column's in the input.",
                "--compression");
        encodings = syntax.choice(
                "SET",
                List.of("portable", "compact"),
                "portable (the default), or compact for delta encodings where they are smaller.",
                "--encodings");
        rowGroupRows = syntax.option("N", "The most rows in a row group. Default: 1048576.", "--row-group-rows");
        rowGroupSize = syntax.option(
                "SIZE", "The largest row group, before compression. Default: 128MiB.", "--row-group-size");
        maxFileRows = syntax.option("N", "The most rows in each file of a folder.", "--max-file-rows");
        maxFileSize = syntax.option("SIZE", "The largest file of a folder, on disk. Default: 1GiB.", "--max-file-size");
        fileName = syntax.option(
                "PATTERN",
                "The names of a folder's files, with {n} and {uuid}. Default: part-{n}.parquet.",
                "--file-name");
        maxOpenFiles = syntax.option(
                "N",
                "The most output files open at once. Default: a quarter of the process's limit.",
                "--max-open-files");
        maxPartitions = syntax.option("N", "Stop at more partitions than this. Default: 100000.", "--max-partitions");
        bloomFilters = syntax.option(
                "COLUMNS",
                "Write Bloom filters for these columns, or for none with ''. Default: those that had one.",
                "--bloom-filter");
    }

    String output() {
        return output.text();
    }

    boolean isDryRun() {
        return dryRun.isSet();
    }

    Job apply(Job job) {
        job = format.apply(job, (next, text) -> next.format(Format.parse(text)));
        job = ifExists.apply(job, (next, text) -> next.ifExists(IfExists.parse(text)));
        job = compression.apply(job, (next, text) -> next.compression(Compression.parse(text)));
        job = encodings.apply(job, (next, text) -> next.encodings(Encodings.parse(text)));
        job = rowGroupRows.apply(job, (next, text) -> next.rowGroupRows(Option.number(text)));
        job = rowGroupSize.apply(job, (next, text) -> next.rowGroupSize(Size.parse(text)));
        job = maxFileRows.apply(job, (next, text) -> next.maxFileRows(Option.number(text)));
        job = maxFileSize.apply(job, (next, text) -> next.maxFileSize(Size.parse(text)));
        job = fileName.apply(job, Job::fileName);
        job = maxOpenFiles.apply(job, (next, text) -> next.maxOpenFiles(Option.number(text)));
        job = maxPartitions.apply(job, (next, text) -> next.maxPartitions(Option.number(text)));
        job = bloomFilters.apply(job, Job::bloomFilters);
        return job.allowLoss(allowLoss.isSet()).verify(verify.isSet());
    }
}
