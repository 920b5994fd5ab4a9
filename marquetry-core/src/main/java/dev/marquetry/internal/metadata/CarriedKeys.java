package dev.marquetry.internal.metadata;

import dev.marquetry.internal.parquet.footer.KeyValue;
import java.util.List;

/** The keys for the footer of every output file, and a sentence for the user on each thing that was lost. */
public record CarriedKeys(List<KeyValue> keys, List<String> notes) {}
