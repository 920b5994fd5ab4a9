package dev.marquetry.internal.metadata;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.parquet.footer.KeyValue;
import dev.marquetry.internal.schema.Schema;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * An immutable summary of the footer keys of any number of files. It holds a few values of each key and one
 * description of each column, however many files have a value of their own.
 */
public final class FooterKeys implements Serializable {
    /** Describes one layout, so it is never carried: the job that writes a layout writes it anew. */
    public static final String PARTITION_KEY = "marquetry.partition";

    private final long files;
    private final Fingerprints columns;
    /** Every key in its place. The described keys are here without their values. */
    private final Description entries;

    private final Map<DescribedKey, Versions> described;
    /** What decides the meaning of stored values. */
    private final Claims meanings;

    private FooterKeys(
            long files,
            Fingerprints columns,
            Description entries,
            Map<DescribedKey, Versions> described,
            Claims meanings) {
        this.files = files;
        this.columns = columns;
        this.entries = entries;
        this.described = described;
        this.meanings = meanings;
    }

    /** Summarises one file, without parsing any value. {@code file} names it in messages. */
    public static FooterKeys of(List<KeyValue> keys, Schema schema, String file, long rows) {
        Map<String, KeyValue> byName = new HashMap<>();
        Map<DescribedKey, Versions> described = new TreeMap<>();
        List<KeyValue> listed = new ArrayList<>();
        for (KeyValue entry : keys) {
            String name = entry.key();
            byName.putIfAbsent(name, entry);
            DescribedKey key = DescribedKey.named(name);
            byte[] value = entry.value();
            if (key == null || value == null) {
                if (!name.equals(PARTITION_KEY)) {
                    listed.add(entry);
                }
            } else if (described.putIfAbsent(key, Versions.of(key, value, file, 1)) == null) {
                listed.add(new KeyValue(entry.keyBytes(), null));
            }
        }
        Description entries = new Description();
        KeyValues.put(listed, entries, file);
        Claims meanings = new Claims();
        Calendars.read(byName, schema, file, rows, meanings);
        CoordinateSystems.read(byName, schema, file, meanings);
        return new FooterKeys(1, Fingerprints.of(schema), entries, described, meanings);
    }

    /** Associative and commutative. Never refuses, so that files which must not be merged can still be inspected. */
    public FooterKeys merge(FooterKeys other) {
        Map<DescribedKey, Versions> united = new TreeMap<>(described);
        for (Versions theirs : other.described.values()) {
            Versions ours = described.get(theirs.key());
            united.put(theirs.key(), ours == null ? theirs : ours.unite(theirs));
        }
        return new FooterKeys(
                files + other.files,
                columns.unite(other.columns),
                entries.unite(other.entries),
                united,
                meanings.unite(other.meanings));
    }

    /** The BYTE_ARRAY columns of an output that are categories to Arrow, each with whether all files order them. */
    public Map<Integer, Boolean> categoricalColumns(Schema output) {
        Map<Integer, Boolean> columns = new HashMap<>();
        Versions arrow = described.get(DescribedKey.ARROW);
        Description schema = arrow == null ? null : arrow.parsed().united();
        if (arrow != null && schema != null) {
            for (LogicalField field : LogicalField.childrenOf(output.root())) {
                ArrowFields.findCategories(schema.child(field.name()), field, arrow.files() == files, columns);
            }
        }
        return columns;
    }

    /**
     * The keys that are true of every file that the rewrite produces.
     *
     * @throws Failure if the files give their values different meanings, such as calendars or coordinate systems
     */
    public CarriedKeys carry(Rewrite rewrite) {
        Change change = new Change(rewrite, files, columns);
        List<KeyValue> keys = RecordKeys.mend(KeyValues.agreed(entries), change);
        Calendars.carry(meanings, keys, change);
        CoordinateSystems.carry(meanings, keys, rewrite.output());
        for (Versions versions : described.values()) {
            KeyValues.replace(keys, versions.key().key(), versions.carry(keys, change));
        }
        for (String key : KeyValues.disputed(entries)) {
            if (DescribedKey.named(key) == null && !Calendars.isKey(key) && KeyValues.indexOf(keys, key) < 0) {
                change.noteDisputed(key);
            }
        }
        return new CarriedKeys(List.copyOf(keys), change.notes());
    }
}
