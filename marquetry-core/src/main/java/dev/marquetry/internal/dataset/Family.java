package dev.marquetry.internal.dataset;

import dev.marquetry.internal.dataset.listing.ListedFile;
import dev.marquetry.internal.dataset.summary.SchemaSummary;
import dev.marquetry.internal.dataset.union.Leaves;
import dev.marquetry.internal.dataset.union.Origin;
import dev.marquetry.internal.dataset.union.SchemaUnion;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.layout.HiveNames;
import dev.marquetry.internal.parquet.footer.SchemaBytes;
import dev.marquetry.internal.schema.Field;
import dev.marquetry.internal.schema.Repetition;
import dev.marquetry.internal.schema.SchemaElement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The files that share a schema, their folders' keys and which of those are null, and so find every column alike. */
final class Family {
    /** Marks the field of a key that left the files, which is none of their columns. */
    private static final int IN_FOLDER = -1;

    private final SchemaSummary totals;
    private final List<String> keyNames;
    private final ListedFile example;
    private final List<PartitionRecord.Key> recorded = new ArrayList<>();
    private final Map<String, String> exampleByPartition = new LinkedHashMap<>();
    private final List<Origin> origins = new ArrayList<>();
    private long rows;
    private byte @Nullable [] schemaBytes;

    Family(SchemaSummary totals, List<String> keyNames, ListedFile example) {
        this.totals = totals;
        this.keyNames = keyNames;
        this.example = example;
        // Away from the folders that it describes, a record says nothing.
        if (!keyNames.isEmpty() && !totals.partitionRecord().isEmpty()) {
            try {
                recorded.addAll(PartitionRecord.read(totals.partitionRecord()));
            } catch (Failure failure) {
                throw failure.at(example.entry().location());
            }
            recorded.removeIf(key -> !keyNames.contains(key.name()));
        }
    }

    /** The keys whose folders, above a file, are those of null. */
    static List<String> nullKeys(ListedFile file) {
        List<String> keys = new ArrayList<>();
        for (HiveNames.Segment segment : HiveNames.parsePath(file.partitionPath())) {
            if (segment.value() == null) {
                keys.add(segment.key());
            }
        }
        return keys;
    }

    /** Whether the footers record the same transform for a key. */
    boolean derives(PartitionRecord.Key key) {
        return recorded.stream()
                .anyMatch(own -> own.name().equals(key.name()) && Objects.equals(own.transform(), key.transform()));
    }

    void add(ListedFile file, long fileRows) {
        rows += fileRows;
        exampleByPartition.putIfAbsent(file.partitionPath(), file.entry().location());
    }

    /** The first of the files. */
    ListedFile example() {
        return example;
    }

    SchemaSummary totals() {
        return totals;
    }

    /** Outermost first. */
    List<String> keyNames() {
        return keyNames;
    }

    /** What the footers say of those keys. */
    List<PartitionRecord.Key> recorded() {
        return recorded;
    }

    /** Each partition path, with one of its files. */
    Map<String, String> exampleByPartition() {
        return exampleByPartition;
    }

    long rows() {
        return rows;
    }

    /** One for each column of the table, which fills them in. */
    List<Origin> origins() {
        return origins;
    }

    /** The column of these files that gives one of the table's, as it is or widened, or -1. */
    int storedColumn(int column) {
        return Origin.storedColumn(origins.get(column));
    }

    /** The reverse of {@link #storedColumn}. */
    int tableColumn(int stored) {
        for (int column = 0; column < origins.size(); column++) {
            if (storedColumn(column) == stored) {
                return column;
            }
        }
        return -1;
    }

    /** The schema as it was before keys left it. */
    SchemaUnion.Member restored() {
        Field root = totals.schema().root();
        List<Field> fields = new ArrayList<>(root.children());
        TreeMap<Integer, SchemaElement> left = new TreeMap<>();
        for (PartitionRecord.Key key : recorded) {
            if (key.leftTheFile() && root.child(key.element().name()) == null) {
                // Under --empty-as-null, even a required key has a folder of nulls.
                SchemaElement element = key.element();
                left.put(
                        key.position(),
                        nullKeys(example).contains(key.name())
                                ? Leaves.placed(element, element.name(), Repetition.OPTIONAL, null, element.fieldId())
                                : element);
            }
        }
        for (Map.Entry<Integer, SchemaElement> key : left.entrySet()) {
            SchemaElement element = key.getValue();
            int level = element.repetition() == Repetition.REQUIRED ? 0 : 1;
            fields.add(
                    Math.max(0, Math.min(key.getKey(), fields.size())),
                    new Field(element, List.of(element.name()), List.of(), level, 0, IN_FOLDER, IN_FOLDER + 1));
        }
        return new SchemaUnion.Member(
                new Field(root.element(), root.path(), fields, 0, 0, 0, root.endColumn()),
                example.entry().location());
    }

    /** An order that does not depend on the files' own: the widest schema first, since it sets the columns' order. */
    static int compare(Family first, Family second) {
        int order = Integer.compare(second.width(), first.width());
        order = order != 0 ? order : Arrays.compare(first.schemaBytes(), second.schemaBytes());
        order = order != 0 ? order : second.totals.partitionRecord().compareTo(first.totals.partitionRecord());
        return order != 0 ? order : first.keyNames.toString().compareTo(second.keyNames.toString());
    }

    private int width() {
        return totals.schema().columns().size() + keyNames.size();
    }

    private byte[] schemaBytes() {
        if (schemaBytes == null) {
            schemaBytes = SchemaBytes.encode(totals.schema());
        }
        return schemaBytes;
    }
}
