package dev.marquetry.cli;

import com.google.gson.stream.JsonWriter;
import dev.marquetry.ColumnRanges;
import dev.marquetry.Inspection;
import dev.marquetry.Spread;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** An inspection, for scripts. Fields may be added, but never renamed or removed. */
final class InspectionJson {
    private final JsonWriter json;

    private InspectionJson(JsonWriter json) {
        this.json = json;
    }

    static String of(Inspection found, List<Advice> advice) {
        return Json.line(json -> new InspectionJson(json).write(found, advice));
    }

    private void write(Inspection found, List<Advice> advice) throws IOException {
        json.beginObject();
        json.name("files").value(found.files());
        json.name("rows").value(found.rows());
        json.name("row_groups").value(found.rowGroups());
        json.name("bytes").value(found.bytes());
        json.name("uncompressed_bytes").value(found.uncompressedBytes());
        json.name("decoded_bytes").value(found.decodedBytes());
        json.name("columns").value(found.columns().size());
        spread("file_bytes", found.fileBytes());
        spread("row_group_rows", found.rowGroupRows());
        spread("row_group_bytes", found.rowGroupBytes());
        counts("codecs", found.codecs());
        counts("writers", found.writers());
        texts("order", found.order());
        schemas(found.schemas());
        texts("conflicts", found.conflicts());
        json.name("column_sizes").beginArray();
        for (Inspection.Column column : found.columns()) {
            beginColumn(column);
            json.endObject();
        }
        json.endArray();
        texts("partition_keys", found.partitionKeys());
        partitions(found.partitions());
        ranges(found.ranges());
        if (found.filter().isPresent()) {
            filter(found.filter().get());
        }
        damaged(found.damaged());
        advice(advice);
        json.endObject();
    }

    private void schemas(List<Inspection.Schema> schemas) throws IOException {
        json.name("schemas").beginArray();
        for (Inspection.Schema schema : schemas) {
            json.beginObject();
            json.name("files").value(schema.files());
            json.name("rows").value(schema.rows());
            json.name("columns").value(schema.columns());
            json.name("first_file").value(schema.firstFile());
            json.name("difference_count").value(schema.differenceCount());
            texts("differences", schema.differences());
            json.endObject();
        }
        json.endArray();
    }

    private void partitions(List<Inspection.Partition> partitions) throws IOException {
        json.name("partitions").beginArray();
        for (Inspection.Partition partition : partitions) {
            json.beginObject();
            json.name("path").value(partition.path());
            json.name("files").value(partition.files());
            json.name("rows").value(partition.rows());
            json.name("bytes").value(partition.bytes());
            json.endObject();
        }
        json.endArray();
    }

    private void ranges(List<ColumnRanges> measured) throws IOException {
        json.name("ranges").beginArray();
        for (ColumnRanges ranges : measured) {
            beginColumn(ranges.column());
            json.name("uncompressed_bytes").value(ranges.uncompressedBytes());
            json.name("nulls")
                    .value(ranges.nulls().isPresent() ? (Long) ranges.nulls().getAsLong() : null);
            json.name("min").value(ranges.min());
            json.name("max").value(ranges.max());
            json.name("unbounded_row_groups").value(ranges.unboundedRowGroups());
            json.name("lookup_share").value(ranges.lookupShare());
            json.endObject();
        }
        json.endArray();
    }

    private void filter(Inspection.Reading read) throws IOException {
        json.name("filter").beginObject();
        json.name("files").value(read.files());
        json.name("row_groups").value(read.rowGroups());
        json.name("rows").value(read.rows());
        json.name("bytes").value(read.bytes());
        json.name("total_bytes").value(read.totalBytes());
        json.endObject();
    }

    private void damaged(Map<String, String> problems) throws IOException {
        json.name("damaged").beginArray();
        for (Map.Entry<String, String> file : problems.entrySet()) {
            json.beginObject();
            json.name("path").value(file.getKey());
            json.name("problem").value(file.getValue());
            json.endObject();
        }
        json.endArray();
    }

    private void advice(List<Advice> all) throws IOException {
        json.name("advice").beginArray();
        for (Advice advice : all) {
            json.beginObject();
            json.name("kind").value(advice.kind());
            json.name("reason").value(advice.reason());
            json.name("command").value(advice.command());
            texts("arguments", advice.arguments());
            json.endObject();
        }
        json.endArray();
    }

    private void beginColumn(Inspection.Column column) throws IOException {
        json.beginObject();
        json.name("name").value(column.name());
        json.name("type").value(column.type());
        json.name("bytes").value(column.bytes());
        texts("encodings", column.encodings());
    }

    private void spread(String name, Spread spread) throws IOException {
        json.name(name).beginObject();
        json.name("min").value(spread.min());
        json.name("median").value(spread.median());
        json.name("max").value(spread.max());
        json.endObject();
    }

    private void counts(String name, Map<String, Long> counts) throws IOException {
        json.name(name).beginObject();
        for (Map.Entry<String, Long> count : counts.entrySet()) {
            json.name(count.getKey()).value(count.getValue());
        }
        json.endObject();
    }

    private void texts(String name, List<?> values) throws IOException {
        json.name(name).beginArray();
        for (Object value : values) {
            json.value(value.toString());
        }
        json.endArray();
    }
}
