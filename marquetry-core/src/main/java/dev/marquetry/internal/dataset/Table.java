package dev.marquetry.internal.dataset;

import dev.marquetry.internal.dataset.listing.ListedFile;
import dev.marquetry.internal.dataset.scan.DataFile;
import dev.marquetry.internal.dataset.scan.FolderValues;
import dev.marquetry.internal.dataset.summary.FileSummary;
import dev.marquetry.internal.dataset.summary.Summary;
import dev.marquetry.internal.dataset.union.Leaves;
import dev.marquetry.internal.dataset.union.Origin;
import dev.marquetry.internal.dataset.union.SchemaUnion;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.layout.HiveNames;
import dev.marquetry.internal.metadata.FooterKeys;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.Field;
import dev.marquetry.internal.schema.Repetition;
import dev.marquetry.internal.schema.Schema;
import dev.marquetry.internal.schema.SchemaElement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Every column that a dataset could give: its files' schemas united, then its folders' keys, then the source column. */
final class Table {
    private final List<DataFile> files = new ArrayList<>();
    private final List<Family> families;
    private final Map<Integer, String> clashes;
    private final List<FolderKey> keys = new ArrayList<>();
    private final Map<String, PartitionRecord.Key> derivedKeys = new HashMap<>();
    private final Map<List<Object>, Family> familyByIdentity = new LinkedHashMap<>();
    private final Function<String, SchemaElement> keyTypes;
    private final Summary summary;
    private final @Nullable String sourceColumn;
    private final Schema schema;
    private final TableTotals totals;

    /** A table in which one file stands for each family, and has all its rows. */
    record Sketch(
            List<ListedFile> examples,
            Summary summary,
            Map<String, SchemaElement> keyTypes,
            @Nullable String sourceColumn) {
        Table restore() {
            return new Table(examples, name -> Objects.requireNonNull(keyTypes.get(name)), summary, sourceColumn);
        }
    }

    /** {@code keyTypes} gives the type that a key's folders suggest. */
    Table(
            List<ListedFile> listed,
            Function<String, SchemaElement> keyTypes,
            Summary summary,
            @Nullable String sourceColumn) {
        this.keyTypes = keyTypes;
        this.summary = summary;
        this.sourceColumn = sourceColumn;
        families = gather(listed);
        families.sort(Family::compare);
        List<SchemaUnion.Member> members = new ArrayList<>();
        Map<String, PartitionRecord.@Nullable Key> folderKeys = new LinkedHashMap<>();
        for (Family family : families) {
            members.add(family.restored());
            family.keyNames().forEach(name -> folderKeys.putIfAbsent(name, null));
            family.recorded().forEach(key -> folderKeys.putIfAbsent(key.name(), key));
        }
        SchemaUnion union = new SchemaUnion(members);
        clashes = union.clashes();
        for (int i = 0; i < families.size(); i++) {
            families.get(i).origins().addAll(union.origins(i));
        }
        Schema united = Schema.of(union.elements());
        for (Map.Entry<String, PartitionRecord.@Nullable Key> key : folderKeys.entrySet()) {
            united = addKey(united, key.getKey(), key.getValue());
        }
        schema = sourceColumn == null ? united : addSourceColumn(united, sourceColumn);
        totals = new TableTotals(schema, families, files);
    }

    private List<Family> gather(List<ListedFile> listed) {
        String path = "";
        List<String> names = List.of();
        List<String> nulls = List.of();
        for (int i = 0; i < listed.size(); i++) {
            ListedFile file = listed.get(i);
            FileSummary footer = summary.files().get(i);
            if (!file.partitionPath().equals(path)) {
                path = file.partitionPath();
                names = keyNames(file);
                nulls = Family.nullKeys(file);
            }
            List<Object> identity = List.of(footer.schema(), names, nulls);
            Family family = familyByIdentity.get(identity);
            if (family == null) {
                family = new Family(summary.schemas().get(footer.schema()), names, file);
                familyByIdentity.put(identity, family);
            }
            family.add(file, footer.rows());
            files.add(new DataFile(file, footer, family.origins(), 0));
        }
        return new ArrayList<>(familyByIdentity.values());
    }

    Sketch sketch() {
        List<ListedFile> examples = new ArrayList<>();
        List<FileSummary> sums = new ArrayList<>();
        for (Family family : families) {
            examples.add(family.example());
            sums.add(new FileSummary(summary.schemas().indexOf(family.totals()), 1, new long[] {family.rows()}, 0));
        }
        Map<String, SchemaElement> types = new HashMap<>();
        keys.forEach(key -> types.put(key.name(), keyTypes.apply(key.name())));
        return new Sketch(examples, summary.withFiles(sums), types, sourceColumn);
    }

    /** Rows of any file of the table that this one was sketched from. */
    DataFile fileOf(Portion.Extent extent) {
        Family family = familyByIdentity.get(
                List.<Object>of(extent.summary().schema(), keyNames(extent.file()), Family.nullKeys(extent.file())));
        return new DataFile(
                extent.file(), extent.summary(), Objects.requireNonNull(family).origins(), extent.firstRow());
    }

    private static List<String> keyNames(ListedFile file) {
        List<String> names = new ArrayList<>();
        for (HiveNames.Segment segment : HiveNames.parsePath(file.partitionPath())) {
            if (names.contains(segment.key())) {
                throw Failure.unsupported(file.entry().location() + " lies in two folders of the key " + segment.key()
                        + ", so it has no one value. Rename one of them");
            }
            names.add(segment.key());
        }
        return names;
    }

    /** Where a file holds the key's column, its values count, since they are typed and exact; elsewhere the folder's. */
    private Schema addKey(Schema before, String name, PartitionRecord.@Nullable Key recorded) {
        if (recorded != null && recorded.transform() != null && isDerivedThroughout(recorded)) {
            keys.add(new FolderKey(name, recorded.transform(), -1, true, false));
            derivedKeys.put(name, recorded);
            return before;
        }
        Field field = before.root()
                .child(
                        recorded != null && recorded.leftTheFile()
                                ? recorded.element().name()
                                : name);
        int index = field != null ? field.firstColumn() : recorded != null ? nested(before, name) : -1;
        if (field != null && (!field.isLeaf() || field.repetitionLevel() > 0)) {
            throw Failure.unsupported("the folders' key " + name + " has the name of a column that holds a list or a"
                    + " group of fields. Rename the folders");
        }
        Schema after = index >= 0 ? before : append(before, keyTypes.apply(name), Origin.NULL);
        Column column = after.column(index >= 0 ? index : before.columns().size());
        boolean kept = false;
        for (Family family : families) {
            if (!family.keyNames().contains(name)) {
                continue;
            }
            if (family.storedColumn(column.index()) >= 0 || column.path().size() > 1) {
                kept = true;
            } else {
                family.origins().set(column.index(), new Origin.FolderKey(name));
                checkValues(family, name, column);
            }
        }
        keys.add(new FolderKey(name, null, column.index(), kept, index < 0));
        return after;
    }

    /** Other folders of the same name may hold values that no column gives, and then the key must be a column. */
    private boolean isDerivedThroughout(PartitionRecord.Key key) {
        for (Family family : families) {
            if (family.keyNames().contains(key.name()) && !family.derives(key)) {
                return false;
            }
        }
        return true;
    }

    private void checkValues(Family family, String key, Column column) {
        for (Map.Entry<String, String> partition : family.exampleByPartition().entrySet()) {
            try {
                var unused = FolderValues.value(partition.getKey(), key, column);
            } catch (Failure failure) {
                clashes.putIfAbsent(
                        column.index(), failure.at(partition.getValue()).getMessage());
            }
        }
    }

    private Schema addSourceColumn(Schema before, String name) {
        for (Field field : before.root().children()) {
            if (field.name().equalsIgnoreCase(name)) {
                throw Failure.usage("--source-column " + name + " is already a column; choose another name");
            }
        }
        if (name.isBlank()) {
            throw Failure.usage("--source-column needs a name");
        }
        return append(before, Leaves.text(name, Repetition.REQUIRED), new Origin.FilePath());
    }

    private Schema append(Schema before, SchemaElement leaf, Origin origin) {
        for (Family family : families) {
            family.origins().add(origin);
        }
        return before.plus(1, List.of(leaf));
    }

    private static int nested(Schema schema, String dottedName) {
        for (Column column : schema.columns()) {
            if (column.name().equals(dottedName)) {
                return column.index();
            }
        }
        return -1;
    }

    Schema schema() {
        return schema;
    }

    List<DataFile> files() {
        return files;
    }

    FooterKeys footerKeys() {
        return summary.footerKeys();
    }

    TableTotals totals() {
        return totals;
    }

    /** In the table's column numbers. */
    List<FolderKey> keys() {
        return keys;
    }

    /** Each key that any file records as derived, whatever the others do. */
    List<FolderKey> derivedAnywhere() {
        return families.stream()
                .flatMap(family -> family.recorded().stream())
                .filter(key -> key.transform() != null)
                .map(key -> new FolderKey(key.name(), key.transform(), -1, true, false))
                .toList();
    }

    /** The type of the values in a derived key's folders. Truncation keeps that of its source. */
    SchemaElement derivedType(String name) {
        PartitionRecord.Key key = Objects.requireNonNull(derivedKeys.get(name));
        return Objects.requireNonNull(key.transform()).startsWith("truncate")
                ? Leaves.placed(key.element(), name, Repetition.OPTIONAL, null, null)
                : keyTypes.apply(name);
    }

    /** Refuses a column that the files disagree on, or whose values a rewrite would spoil. */
    void requireReadable(int column) {
        String refusal = refusal(column);
        if (refusal != null) {
            throw Failure.unsupported(refusal);
        }
    }

    /** Null, unless the files disagree on the column or a rewrite would spoil its values. */
    @Nullable
    String refusal(int column) {
        String refusal = clashes.get(column);
        for (int i = 0; refusal == null && i < families.size(); i++) {
            Family family = families.get(i);
            refusal = family.totals().refusal(family.storedColumn(column));
        }
        return refusal;
    }

    /** Refuses another schema that clashes with the files'. Keys whose type was only guessed cannot clash. */
    void requireUnitable(SchemaUnion.Member other) {
        List<SchemaUnion.Member> members = new ArrayList<>(List.of(other));
        families.forEach(family -> members.add(family.restored()));
        for (String clash : new SchemaUnion(members).clashes().values()) {
            throw Failure.unsupported(clash);
        }
    }
}
