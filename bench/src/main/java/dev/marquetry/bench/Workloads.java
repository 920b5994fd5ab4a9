package dev.marquetry.bench;

import static dev.marquetry.bench.Contender.DUCKDB;
import static dev.marquetry.bench.Contender.MARQUETRY;
import static dev.marquetry.bench.Contender.POLARS;
import static dev.marquetry.bench.Partition.partition;
import static dev.marquetry.bench.Partition.partitionByDay;
import static dev.marquetry.bench.Rewrite.compact;
import static dev.marquetry.bench.Rewrite.sort;

import java.util.Iterator;
import java.util.List;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Every workload. The command line gets their names from here, and finds them by name. */
final class Workloads implements Iterable<String>, ITypeConverter<Workload> {
    static final Input SCALE_10 = Input.lineitem("lineitem-sf10.parquet", 10, Long.MAX_VALUE);
    static final Input SCALE_1 = Input.lineitem("lineitem-sf1.parquet", 1, Long.MAX_VALUE);
    static final Input PIECES = new Input(
            "lineitem-pieces",
            "snappy",
            (target, workspace) -> Lineitem.writeInPieces(3_000, target, workspace.scratch()));
    static final Input FEATURES = snappy("features.parquet");
    private static final Input SMALL = Input.lineitem("lineitem-100k.parquet", 1, 100_000);
    private static final Input RIDES = snappy("rides.parquet");

    static final List<Workload> ALL = List.of(
            new Workload("sort", SCALE_10, sort("l_shipdate")).aimingAt(3),
            // Polars has no memory limit.
            new Workload("sort-1gb", SCALE_10, sort("l_shipdate"))
                    .aimingAt(2.5)
                    .onlyAgainst(DUCKDB)
                    .limiting(DUCKDB, MARQUETRY),
            new Workload("sort-text", SCALE_10, sort("l_comment")).aimingAt(3),
            new Workload("sort-sf1", SCALE_1, sort("l_shipdate")),
            // This measures start-up, which DuckDB's time leaves out.
            new Workload("sort-small", SMALL, sort("l_shipdate")).aimingAt(0.6).onlyAgainst(POLARS),
            new Workload("sort-mixed", zstd("mixed.parquet"), sort("region", "score:desc", "time")),
            new Workload("sort-nested", snappy("nested.parquet"), sort("customer")),
            new Workload("sort-one-row-group", snappy("one-row-group.parquet"), sort("time")),
            new Workload("sort-uuid", snappy("uuid.parquet"), sort("id")),
            new Workload("sort-ordered", snappy("ordered.parquet"), sort("time")),
            new Workload("sort-nearly", snappy("late.parquet"), sort("time")),
            new Workload("sort-reversed", zstd("ticks.parquet"), sort("time")),
            new Workload("sort-double", snappy("readings.parquet"), sort("value")),
            new Workload("sort-decimal", snappy("payments"), sort("amount:desc")),
            new Workload("sort-int96", snappy("sessions"), sort("started")),
            new Workload("sort-three-keys", zstd("orders.parquet"), sort("store", "day:desc", "product")),
            new Workload("sort-id", zstd("edges.parquet"), sort("id")),
            new Workload("sort-urls", snappy("crawl.parquet"), sort("url")),
            new Workload("sort-zipf", zstd("searches.parquet"), sort("query")),
            new Workload("sort-sparse", snappy("sparse.parquet"), sort("campaign", "referrer")),
            new Workload("sort-deep", snappy("traces.parquet"), sort("service", "start")),
            new Workload("sort-wide", FEATURES, sort("user")),
            new Workload("sort-documents", snappy("documents.parquet"), sort("site")),
            new Workload("sort-embeddings", zstd("embeddings.parquet"), sort("cluster")),
            new Workload("sort-gzip", Input.fromPython("gzip.parquet", "gzip"), sort("user", "time")),
            new Workload("sort-delta", zstd("signups.parquet"), sort("visitor")),
            new Workload("sort-names", snappy("addresses.parquet"), sort("surname", "forename", "street")),
            new Workload("sort-amounts", snappy("ledger.parquet"), sort("time")),
            new Workload("sort-tokens", zstd("tokens.parquet"), sort("key")),
            new Workload("sort-json", zstd("messages.parquet"), sort("time")),
            new Workload(
                            "partition-keys",
                            zstd("keys.parquet"),
                            partition("int").keepingKeys())
                    .aimingAt(8),
            new Workload("partition-many", SCALE_10, partition("l_shipdate"))
                    .aimingAt(2.5)
                    .limiting(MARQUETRY),
            new Workload("partition-few", SCALE_10, partition("l_shipmode")),
            new Workload("partition-sorted", RIDES, partition("city").sortedBy("pickup")),
            new Workload("partition-days", RIDES, partitionByDay("pickup")),
            new Workload("compact", PIECES, compact()).aimingAt(1.5),
            new Workload(
                    "filter",
                    RIDES.repeated(10),
                    compact().keeping("passengers >= 5 AND km > 6", "pickup", "city", "fare")),
            new Workload("verify", snappy("rewritten"), new Verify("time")).onlyAgainst(DUCKDB),
            new Workload("inspect", snappy("wide"), new Inspect()));

    private static Input snappy(String name) {
        return Input.fromPython(name, "snappy");
    }

    private static Input zstd(String name) {
        return Input.fromPython(name, "zstd");
    }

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
