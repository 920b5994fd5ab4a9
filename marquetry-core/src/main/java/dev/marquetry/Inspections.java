package dev.marquetry;

import dev.marquetry.internal.dataset.Dataset;
import dev.marquetry.internal.dataset.FilterCost;
import dev.marquetry.internal.dataset.FolderKey;
import dev.marquetry.internal.dataset.listing.ListedFile;
import dev.marquetry.internal.dataset.listing.Listing;
import dev.marquetry.internal.dataset.scan.DataFile;
import dev.marquetry.internal.inspect.ColumnSurvey;
import dev.marquetry.internal.inspect.Findings;
import dev.marquetry.internal.inspect.Histogram;
import dev.marquetry.internal.inspect.Overlap;
import dev.marquetry.internal.inspect.SchemaVariant;
import dev.marquetry.internal.inspect.Totals;
import dev.marquetry.internal.inspect.TypeNames;
import dev.marquetry.internal.layout.HiveNames;
import dev.marquetry.internal.parquet.footer.Encoding;
import dev.marquetry.internal.parquet.footer.SortingColumn;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.ColumnNames;
import dev.marquetry.internal.schema.SortOrder;
import dev.marquetry.internal.storage.FileEntry;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Puts an inspection's findings in the public types, which keep nothing of the job alive. */
final class Inspections {
    private Inspections() {}

    static Inspection of(Findings findings) {
        Dataset dataset = findings.dataset();
        List<DataFile> files = dataset == null ? List.of() : dataset.files();
        List<Inspection.Column> columns = dataset == null ? List.of() : columns(dataset);
        List<String> keys = dataset == null ? List.of() : partitionKeys(dataset);
        Histogram fileBytes = new Histogram();
        for (DataFile file : files) {
            fileBytes.add(file.entry().length());
        }
        Totals totals = findings.totals();
        return new Inspection(
                files.size(),
                dataset == null ? 0 : dataset.rows(),
                totals.rowGroupRows().count(),
                dataset == null ? 0 : dataset.bytes(),
                totals.uncompressedBytes(),
                totals.decodedBytes(),
                Spread.of(fileBytes),
                Spread.of(totals.rowGroupRows()),
                Spread.of(totals.rowGroupBytes()),
                columns,
                keys,
                keys.isEmpty() ? List.of() : partitions(files),
                schemas(findings),
                dataset == null ? List.of() : dataset.refusals(),
                Collections.unmodifiableMap(totals.bytesByCodec()),
                Collections.unmodifiableMap(totals.filesByWriter()),
                dataset == null ? List.of() : order(dataset, columns),
                ranges(findings, columns),
                filter(findings.filterCost()),
                Collections.unmodifiableMap(findings.damaged()),
                inputs(findings.inputs()));
    }

    private static List<Inspection.Column> columns(Dataset dataset) {
        Set<Integer> keys = new HashSet<>();
        for (FolderKey key : dataset.folderKeys()) {
            keys.add(key.column());
        }
        List<Inspection.Column> columns = new ArrayList<>();
        for (Column column : dataset.schema().columns()) {
            List<String> encodings = new ArrayList<>();
            for (Encoding encoding : dataset.history(column.index()).encodings()) {
                encodings.add(encoding.name());
            }
            columns.add(new Inspection.Column(
                    ColumnNames.quote(column.path()),
                    TypeNames.of(column.element()),
                    dataset.weight(column.index()).storedBytes(),
                    List.copyOf(encodings),
                    column.maxRepetition() == 0 && column.order() != SortOrder.UNDEFINED,
                    keys.contains(column.index())));
        }
        return List.copyOf(columns);
    }

    private static List<String> partitionKeys(Dataset dataset) {
        List<String> names = new ArrayList<>();
        for (FolderKey key : dataset.folderKeys()) {
            names.add(key.name());
        }
        return List.copyOf(names);
    }

    private static List<Inspection.Partition> partitions(List<DataFile> files) {
        Map<String, Inspection.Partition> partitions = new LinkedHashMap<>();
        for (DataFile file : files) {
            String identity = HiveNames.identity(file.partitionPath());
            Inspection.Partition sum =
                    partitions.getOrDefault(identity, new Inspection.Partition(file.partitionPath(), 0, 0, 0));
            partitions.put(
                    identity,
                    new Inspection.Partition(
                            sum.path(),
                            sum.files() + 1,
                            sum.rows() + file.rows(),
                            sum.bytes() + file.entry().length()));
        }
        return List.copyOf(partitions.values());
    }

    private static List<Inspection.Schema> schemas(Findings findings) {
        List<Inspection.Schema> schemas = new ArrayList<>();
        for (SchemaVariant schema : findings.schemas()) {
            schemas.add(new Inspection.Schema(
                    schema.files(),
                    schema.rows(),
                    schema.columns(),
                    schema.firstFile(),
                    List.copyOf(schema.differences()),
                    schema.differenceCount()));
        }
        return List.copyOf(schemas);
    }

    private static List<SortKey> order(Dataset dataset, List<Inspection.Column> columns) {
        List<SortKey> keys = new ArrayList<>();
        for (SortingColumn declared : dataset.declaredOrder()) {
            String name = columns.get(declared.column()).name();
            SortKey key = declared.descending() ? SortKey.descending(name) : SortKey.ascending(name);
            keys.add(declared.nullsFirst() ? key.nullsFirst() : key);
        }
        return List.copyOf(keys);
    }

    private static List<ColumnRanges> ranges(Findings findings, List<Inspection.Column> columns) {
        List<ColumnRanges> measured = new ArrayList<>();
        for (ColumnSurvey column : findings.ranges()) {
            Overlap overlap = column.overlap();
            List<ColumnRanges.Range> ranges = new ArrayList<>();
            for (Overlap.Span span : overlap.spans()) {
                ranges.add(new ColumnRanges.Range(span.rowGroup(), span.from(), span.to()));
            }
            measured.add(new ColumnRanges(
                    columns.get(column.column()),
                    measured.size() < findings.chosenRanges(),
                    column.uncompressedBytes(),
                    column.nulls() < 0 ? OptionalLong.empty() : OptionalLong.of(column.nulls()),
                    column.least(),
                    column.greatest(),
                    column.unbounded(),
                    overlap.lookupShare(),
                    overlap.mixed(),
                    List.copyOf(ranges)));
        }
        return List.copyOf(measured);
    }

    private static Optional<Inspection.Reading> filter(@Nullable FilterCost cost) {
        return cost == null
                ? Optional.empty()
                : Optional.of(new Inspection.Reading(
                        cost.read().files(),
                        cost.read().rowGroups(),
                        cost.read().rows(),
                        cost.read().bytes(),
                        cost.total().bytes()));
    }

    private static List<String> inputs(Listing.Result listing) {
        List<String> locations = new ArrayList<>();
        for (FileEntry file : ListedFile.entries(listing.files())) {
            locations.add(file.location());
        }
        for (FileEntry folder : listing.folders()) {
            locations.add(folder.location());
        }
        return List.copyOf(locations);
    }
}
