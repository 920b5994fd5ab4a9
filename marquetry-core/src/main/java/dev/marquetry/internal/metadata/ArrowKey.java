package dev.marquetry.internal.metadata;

import dev.marquetry.internal.column.Categories;
import dev.marquetry.internal.parquet.footer.KeyValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * {@code ARROW:schema} as a whole: its list of fields, and its copies of other keys, which pyarrow prefers to the
 * footer's own.
 */
final class ArrowKey {
    /** Our own inner key: a second schema, with the fields that are in folder names. */
    private static final String SET_ASIDE = "marquetry.folder_fields";

    private ArrowKey() {}

    /** Given that the columns are the same. A value that we cannot read is no worse for being copied. */
    static boolean staysTrue(byte[] value, Change change) {
        ArrowField schema;
        try {
            schema = ArrowSchemaReader.read(value);
        } catch (Unmendable e) {
            return true;
        }
        for (KeyValue entry : schema.metadata()) {
            DescribedKey key = DescribedKey.named(entry.key());
            byte[] copy = entry.value();
            if (entry.key().equals(FooterKeys.PARTITION_KEY)
                    || (key != null && key != DescribedKey.ARROW && copy != null && !key.staysTrue(copy, change))) {
                return false;
            }
        }
        List<ArrowField> leaves = new ArrayList<>();
        addLeaves(schema, leaves);
        for (int column = 0; column < leaves.size(); column++) {
            ArrowField.Dictionary dictionary = leaves.get(column).dictionary();
            Categories categories = change.categories(column);
            if (dictionary != null
                    && (dictionary.ordered() != categories.ordered()
                            || ArrowFields.mayOutgrow(dictionary.index(), categories))) {
                return false;
            }
        }
        return true;
    }

    private static void addLeaves(ArrowField field, List<ArrowField> leaves) {
        if (field.children().isEmpty()) {
            leaves.add(field);
        }
        for (ArrowField child : field.children()) {
            addLeaves(child, leaves);
        }
    }

    static Description read(byte[] value, String file) {
        ArrowField schema = ArrowSchemaReader.read(value);
        List<ArrowField> fields = new ArrayList<>(schema.children());
        List<KeyValue> metadata = new ArrayList<>();
        for (KeyValue entry : schema.metadata()) {
            String key = entry.key();
            if (key.equals(SET_ASIDE) && entry.value() != null) {
                fields.addAll(ArrowSchemaReader.read(entry.value()).children());
            } else if (!key.equals(FooterKeys.PARTITION_KEY) && !key.equals(DescribedKey.ARROW.key())) {
                metadata.add(entry);
            }
        }
        return ArrowFields.describe(ArrowField.schema(fields, metadata), file);
    }

    static String write(Description schema, boolean inEveryFile, List<KeyValue> footer, Change change) {
        ArrowFields mender = new ArrowFields(inEveryFile, change);
        List<ArrowField> fields = mender.mendAll(schema, change.fields());
        List<KeyValue> metadata = copies(schema, inEveryFile, footer, change);
        List<ArrowField> setAside = new ArrayList<>();
        for (String name : change.folderColumns()) {
            Description column = schema.child(name);
            if (column != null && ArrowFields.hasOneType(column)) {
                setAside.add(mender.setAside(name, column));
            }
        }
        if (!setAside.isEmpty()) {
            metadata.add(KeyValue.of(SET_ASIDE, ArrowSchemaWriter.write(ArrowField.schema(setAside, List.of()))));
        }
        return ArrowSchemaWriter.write(ArrowField.schema(fields, metadata));
    }

    /** A copy that all files share is mended on its own, as the footer may lack it; any other follows the footer. */
    private static List<KeyValue> copies(
            Description schema, boolean inEveryFile, List<KeyValue> footer, Change change) {
        List<KeyValue> copies = new ArrayList<>();
        Set<String> unsettled = KeyValues.disputed(schema);
        for (KeyValue entry : RecordKeys.mend(KeyValues.agreed(schema), change)) {
            DescribedKey key = DescribedKey.named(entry.key());
            byte[] value = entry.value();
            if (!inEveryFile) {
                unsettled.add(entry.key());
            } else if (key == null || value == null) {
                copies.add(entry);
            } else {
                Versions copy = Versions.of(key, value, DescribedKey.ARROW.key(), change.files());
                KeyValues.replace(copies, key.key(), copy.carry(footer, change));
            }
        }
        for (String key : unsettled) {
            int index = KeyValues.indexOf(footer, key);
            if (index >= 0) {
                copies.add(footer.get(index));
            } else if (!Calendars.isKey(key)) {
                change.noteDisputed(key);
            }
        }
        return copies;
    }
}
