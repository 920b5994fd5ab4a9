package dev.marquetry.internal.metadata;

import dev.marquetry.internal.parquet.footer.KeyValue;
import java.util.BitSet;
import java.util.List;

/** The keys for the footer of every output file, and a sentence for the user on each thing that was lost. */
public record CarriedKeys(List<KeyValue> keys, List<String> notes) {
    /** The output's leaf columns that these keys declare as categories. Polars reads those only from a dictionary. */
    public BitSet categoricalColumns() {
        int index = Entries.indexOf(keys, DescribedKey.ARROW.key());
        byte[] schema = index < 0 ? null : keys.get(index).value();
        return schema == null ? new BitSet() : ArrowKey.categoricalLeaves(schema);
    }
}
