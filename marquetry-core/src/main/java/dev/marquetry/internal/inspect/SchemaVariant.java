package dev.marquetry.internal.inspect;

import dev.marquetry.internal.dataset.listing.ListedFile;
import dev.marquetry.internal.dataset.summary.FileSummary;
import dev.marquetry.internal.dataset.summary.Summary;
import dev.marquetry.internal.schema.ColumnNames;
import dev.marquetry.internal.schema.Field;
import dev.marquetry.internal.schema.Schema;
import dev.marquetry.internal.schema.SchemaElement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The files that share a schema, and how it differs from the most common one. */
public final class SchemaVariant {
    /** The differences that are spelled out. Unrelated wide schemas have thousands. */
    private static final int MOST_DIFFERENCES = 50;

    private final Schema schema;
    private final String firstFile;
    private final List<String> differences = new ArrayList<>();
    private int differenceCount;
    private int files;
    private long rows;

    private SchemaVariant(Schema schema, String firstFile) {
        this.schema = schema;
        this.firstFile = firstFile;
    }

    /** The most common first. The root element does not count, since each writer names it in its own way. */
    static List<SchemaVariant> of(List<ListedFile> listed, Summary summary) {
        Map<List<SchemaElement>, SchemaVariant> distinct = new LinkedHashMap<>();
        Map<Integer, SchemaVariant> byNumber = new HashMap<>();
        for (int i = 0; i < listed.size(); i++) {
            FileSummary file = summary.files().get(i);
            SchemaVariant variant = byNumber.get(file.schema());
            if (variant == null) {
                Schema schema = summary.schemas().get(file.schema()).schema();
                SchemaVariant fresh =
                        new SchemaVariant(schema, listed.get(i).entry().location());
                List<SchemaElement> fields =
                        schema.elements().subList(1, schema.elements().size());
                variant = Objects.requireNonNullElse(distinct.putIfAbsent(fields, fresh), fresh);
                byNumber.put(file.schema(), variant);
            }
            variant.files++;
            variant.rows += file.rows();
        }
        List<SchemaVariant> variants = new ArrayList<>(distinct.values());
        variants.sort((first, second) -> Integer.compare(second.files, first.files));
        for (int i = 1; i < variants.size(); i++) {
            variants.get(i)
                    .compare(
                            variants.get(0).schema.root(),
                            variants.get(i).schema.root());
        }
        return variants;
    }

    private void compare(Field commonGroup, Field group) {
        Map<String, Field> unmatched = new LinkedHashMap<>();
        for (Field field : commonGroup.children()) {
            unmatched.put(field.name(), field);
        }
        int lastColumn = -1;
        boolean reordered = false;
        for (Field field : group.children()) {
            Field common = unmatched.remove(field.name());
            if (common == null) {
                note("adds " + ColumnNames.quote(field.path()) + " (" + TypeNames.of(field.element()) + ")");
            } else {
                reordered |= common.firstColumn() < lastColumn;
                lastColumn = common.firstColumn();
                compareElements(common.element(), field);
                compare(common, field);
            }
        }
        for (Field field : unmatched.values()) {
            note("lacks " + ColumnNames.quote(field.path()));
        }
        if (reordered) {
            note(
                    group.path().isEmpty()
                            ? "has its columns in another order"
                            : "has the fields of " + ColumnNames.quote(group.path()) + " in another order");
        }
    }

    private void compareElements(SchemaElement common, Field field) {
        SchemaElement element = field.element();
        if (common.withChildCount(0).equals(element.withChildCount(0))) {
            return;
        }
        String name = ColumnNames.quote(field.path());
        if (!TypeNames.of(common).equals(TypeNames.of(element))) {
            note(name + " is " + TypeNames.of(element) + ", not " + TypeNames.of(common));
        } else if (!common.describe().equals(element.describe())) {
            note(name + " is " + element.describe() + ", not " + common.describe());
        } else {
            note(name + " has the same type under another annotation");
        }
    }

    private void note(String difference) {
        if (differenceCount++ < MOST_DIFFERENCES) {
            differences.add(difference);
        }
    }

    public int columns() {
        return schema.columns().size();
    }

    public String firstFile() {
        return firstFile;
    }

    public int files() {
        return files;
    }

    public long rows() {
        return rows;
    }

    /** The first of the {@link #differenceCount}. */
    public List<String> differences() {
        return differences;
    }

    public int differenceCount() {
        return differenceCount;
    }
}
