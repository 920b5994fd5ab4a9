package dev.marquetry.internal.dataset;

import dev.marquetry.internal.column.Shape;
import dev.marquetry.internal.dataset.listing.ListedFile;
import dev.marquetry.internal.dataset.scan.DataFile;
import dev.marquetry.internal.dataset.scan.FolderValues;
import dev.marquetry.internal.dataset.summary.ColumnTotals;
import dev.marquetry.internal.dataset.summary.FileSummary;
import dev.marquetry.internal.dataset.summary.SchemaSummary;
import dev.marquetry.internal.dataset.summary.Summary;
import dev.marquetry.internal.dataset.union.Leaves;
import dev.marquetry.internal.dataset.union.Origin;
import dev.marquetry.internal.dataset.union.SchemaUnion;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.layout.HiveNames;
import dev.marquetry.internal.parquet.footer.SortingColumn;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.Field;
import dev.marquetry.internal.schema.Repetition;
import dev.marquetry.internal.schema.Schema;
import dev.marquetry.internal.schema.SchemaElement;
import dev.marquetry.internal.source.ColumnWeight;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Every column that a dataset could give: its files' schemas united, then its folders' keys, then the source column. */
final class Table {
    /** Past this, the paths of all files will not fit a shared dictionary. */
    private static final long SHAREABLE_PATH_BYTES = 1 << 20;

    private static final int CODE_BYTES = 2;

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
    private long rows;
    private long pathBytes;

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
    }

    private List<Family> gather(List<ListedFile> listed) {
        String path = "";
        List<String> names = List.of();
        for (int i = 0; i < listed.size(); i++) {
            ListedFile file = listed.get(i);
            FileSummary footer = summary.files().get(i);
            if (!file.partitionPath().equals(path)) {
                path = file.partitionPath();
                names = keyNames(file);
            }
            List<Object> identity = List.of(footer.schema(), names);
            Family family = familyByIdentity.get(identity);
            if (family == null) {
                family = new Family(summary.schemas().get(footer.schema()), names, file);
                familyByIdentity.put(identity, family);
            }
            family.add(file, footer.rows());
            files.add(new DataFile(file, footer, family.origins(), 0));
            rows += footer.rows();
            pathBytes += file.entry().location().length();
        }
        if (rows < 0) {
            throw Failure.corrupt("the files declare more rows than can be counted");
        }
        return new ArrayList<>(familyByIdentity.values());
    }

    Sketch sketch() {
        List<ListedFile> examples = new ArrayList<>();
        List<FileSummary> totals = new ArrayList<>();
        for (Family family : families) {
            examples.add(family.example());
            totals.add(new FileSummary(summary.schemas().indexOf(family.totals()), 1, new long[] {family.rows()}, 0));
        }
        Map<String, SchemaElement> types = new HashMap<>();
        keys.forEach(key -> types.put(key.name(), keyTypes.apply(key.name())));
        return new Sketch(examples, summary.withFiles(totals), types, sourceColumn);
    }

    /** Rows of any file of the table that this one was sketched from. */
    DataFile fileOf(Portion.Extent extent) {
        Family family = familyByIdentity.get(List.<Object>of(extent.summary().schema(), keyNames(extent.file())));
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
        if (recorded != null && recorded.transform() != null) {
            keys.add(new FolderKey(name, recorded.transform(), -1, true));
            derivedKeys.put(name, recorded);
            return before;
        }
        Field field = topLevel(
                before.root(),
                recorded != null && recorded.leftTheFile() ? recorded.element().name() : name);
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
            if (Family.storedColumn(family.origins().get(column.index())) >= 0
                    || column.path().size() > 1) {
                kept = true;
            } else {
                family.origins().set(column.index(), new Origin.FolderKey(name));
                checkValues(family, name, column);
            }
        }
        keys.add(new FolderKey(name, null, column.index(), kept));
        return after;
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
        List<SchemaElement> elements = new ArrayList<>(before.elements());
        elements.set(0, elements.get(0).withChildCount(before.root().children().size() + 1));
        elements.add(leaf);
        for (Family family : families) {
            family.origins().add(origin);
        }
        return Schema.of(elements);
    }

    static @Nullable Field topLevel(Field root, String name) {
        for (Field field : root.children()) {
            if (field.name().equals(name)) {
                return field;
            }
        }
        return null;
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

    long rows() {
        return rows;
    }

    /** In the table's column numbers. */
    List<FolderKey> keys() {
        return keys;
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
            refusal =
                    family.totals().refusal(Family.storedColumn(family.origins().get(column)));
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

    /** Over the files that store the column. */
    ColumnTotals totals(int column) {
        ColumnTotals sum = new ColumnTotals();
        Set<SchemaSummary> counted = new HashSet<>();
        for (Family family : families) {
            int stored = Family.storedColumn(family.origins().get(column));
            if (stored >= 0 && counted.add(family.totals())) {
                sum.add(family.totals().column(stored));
            }
        }
        return sum;
    }

    ColumnWeight weight(int index) {
        ColumnTotals stored = totals(index);
        Column column = schema.column(index);
        long entries = stored.entries();
        long bytes = Shape.of(column).binary() ? stored.binaryBytes() : entries * Math.max(1, column.typeLength());
        for (Family family : families) {
            Origin origin = family.origins().get(index);
            if (Family.storedColumn(origin) < 0) {
                boolean uncoded = origin instanceof Origin.FilePath && pathBytes > SHAREABLE_PATH_BYTES;
                entries += family.rows();
                bytes += family.rows() * (uncoded ? pathBytes / files.size() + Integer.BYTES : CODE_BYTES);
            }
        }
        return new ColumnWeight(entries, bytes, stored.storedBytes(), stored.largestChunk());
    }

    /** The longest list of keys that every row group with rows declares, in the table's column numbers. */
    List<SortingColumn> order() {
        List<SortingColumn> common = null;
        for (Family family : families) {
            List<SortingColumn> declared = family.totals().order();
            if (declared != null) {
                int[] stored = new int[family.origins().size()];
                for (int column = 0; column < stored.length; column++) {
                    stored[column] = Family.storedColumn(family.origins().get(column));
                }
                common = SchemaSummary.commonOrder(common, renumber(declared, stored));
            }
        }
        return common == null ? List.of() : common;
    }

    /** An order in new column numbers, given the old number of each, up to the first key that has none. */
    static List<SortingColumn> renumber(List<SortingColumn> order, int[] oldNumbers) {
        List<SortingColumn> renumbered = new ArrayList<>();
        for (SortingColumn key : order) {
            int column = indexOf(oldNumbers, key.column());
            if (column < 0) {
                break;
            }
            renumbered.add(new SortingColumn(column, key.descending(), key.nullsFirst()));
        }
        return renumbered;
    }

    static int indexOf(int[] columns, int wanted) {
        for (int i = 0; i < columns.length; i++) {
            if (columns[i] == wanted) {
                return i;
            }
        }
        return -1;
    }
}
