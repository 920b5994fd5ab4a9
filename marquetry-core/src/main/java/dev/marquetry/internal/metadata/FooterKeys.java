package dev.marquetry.internal.metadata;

import dev.marquetry.internal.parquet.footer.KeyValue;
import dev.marquetry.internal.schema.Schema;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** An immutable summary of the footer keys of any number of files. */
public final class FooterKeys implements Serializable {
    /** Describes one layout, so the job that writes a layout writes it anew. */
    public static final String PARTITION_KEY = "marquetry.partition";

    private final Description entries;

    private FooterKeys(Description entries) {
        this.entries = entries;
    }

    public static FooterKeys of(List<KeyValue> keys, Schema schema, String file, long rows) {
        List<KeyValue> carried = new ArrayList<>();
        for (KeyValue entry : keys) {
            if (!entry.key().equals(PARTITION_KEY)) {
                carried.add(entry);
            }
        }
        Description entries = new Description();
        Entries.put(carried, entries, file);
        return new FooterKeys(entries);
    }

    /** Associative and commutative. */
    public FooterKeys merge(FooterKeys other) {
        return new FooterKeys(entries.unite(other.entries));
    }

    public CarriedKeys carry(Rewrite rewrite) {
        Set<String> dropped = Entries.disputed(entries);
        return new CarriedKeys(
                Entries.agreed(entries),
                dropped.isEmpty()
                        ? List.of()
                        : List.of("Dropped footer keys on which the input files disagree: " + Entries.list(dropped)));
    }
}
