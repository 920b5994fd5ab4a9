package dev.marquetry.bench;

import static dev.marquetry.bench.Contender.DUCKDB;
import static dev.marquetry.bench.Contender.MARQUETRY;
import static dev.marquetry.bench.Contender.POLARS;
import static dev.marquetry.bench.Partition.partition;
import static dev.marquetry.bench.Rewrite.Key.ascending;
import static dev.marquetry.bench.Rewrite.Key.descending;
import static dev.marquetry.bench.Rewrite.compact;
import static dev.marquetry.bench.Rewrite.sort;

import java.util.Iterator;
import java.util.List;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Every workload. The command line gets their names from here, and finds them by name. */
final class Workloads implements Iterable<String>, ITypeConverter<Workload> {
    private static final Input SCALE_10 = Input.lineitem("lineitem-sf10.parquet", 10, Long.MAX_VALUE);
    private static final Input SCALE_1 = Input.lineitem("lineitem-sf1.parquet", 1, Long.MAX_VALUE);
    private static final Input SMALL = Input.lineitem("lineitem-100k.parquet", 1, 100_000);
    private static final Input PIECES = new Input(
            "lineitem-pieces",
            "snappy",
            (target, workspace) -> Lineitem.writeInPieces(3_000, target, workspace.scratch()));

    private static final List<Workload> ALL = List.of(
            new Workload("sort", SCALE_10, sort("l_shipdate")),
            // Polars has no memory limit.
            new Workload("sort-1gb", SCALE_10, sort("l_shipdate"))
                    .onlyAgainst(DUCKDB)
                    .limiting(DUCKDB, MARQUETRY),
            new Workload("sort-text", SCALE_10, sort("l_comment")),
            new Workload("sort-sf1", SCALE_1, sort("l_shipdate")),
            // This measures start-up, which DuckDB's time leaves out.
            new Workload("sort-small", SMALL, sort("l_shipdate")).onlyAgainst(POLARS),
            new Workload(
                    "sort-mixed",
                    Input.fromPython("mixed.parquet", "zstd"),
                    sort(ascending("region"), descending("score"), ascending("time"))),
            new Workload("sort-nested", Input.fromPython("nested.parquet", "snappy"), sort("customer")),
            new Workload("sort-one-row-group", Input.fromPython("one-row-group.parquet", "snappy"), sort("time")),
            new Workload("sort-uuid", Input.fromPython("uuid.parquet", "snappy"), sort("id")),
            new Workload("sort-ordered", Input.fromPython("ordered.parquet", "snappy"), sort("time")),
            new Workload(
                    "partition-keys",
                    Input.fromPython("keys.parquet", "zstd"),
                    partition("int").keepingKeys()),
            new Workload("partition-many", SCALE_10, partition("l_shipdate")).limiting(MARQUETRY),
            new Workload("partition-few", SCALE_10, partition("l_shipmode")),
            new Workload("compact", PIECES, compact()),
            new Workload("inspect", Input.fromPython("wide", "snappy"), new Inspect()));

    @Override
    public Iterator<String> iterator() {
        return ALL.stream().map(Workload::name).iterator();
    }

    @Override
    public Workload convert(String name) {
        return ALL.stream()
                .filter(workload -> workload.name().equals(name))
                .findFirst()
                .orElseThrow(
                        () -> new TypeConversionException("'" + name + "' is not one of " + String.join(", ", this)));
    }
}
