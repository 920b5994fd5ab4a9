package dev.marquetry.internal.dataset.summary;

import dev.marquetry.internal.metadata.FooterKeys;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What is kept of the footers of consecutive files. It grows with the distinct schemas and by some tens of bytes a
 * file. Summaries merge associatively and serialise, so that they can be made wherever the footers are read.
 */
public final class Summary implements Serializable {
    private static final long serialVersionUID = 1;

    private final ArrayList<FileSummary> files = new ArrayList<>();
    private final ArrayList<SchemaSummary> schemas = new ArrayList<>();
    private @Nullable FooterKeys footerKeys;
    private transient @Nullable Map<List<Object>, Integer> places;

    /** One for each file, in their order. */
    public List<FileSummary> files() {
        return files;
    }

    /** One for each distinct schema and record of partition keys, in the order of their first files. */
    public List<SchemaSummary> schemas() {
        return schemas;
    }

    /** There must be a file. */
    public FooterKeys footerKeys() {
        return Objects.requireNonNull(footerKeys);
    }

    /** The same schemas and keys, which it shares with this one, under other files. */
    public Summary withFiles(List<FileSummary> others) {
        Summary summary = new Summary();
        summary.files.addAll(others);
        summary.schemas.addAll(schemas);
        summary.footerKeys = footerKeys;
        return summary;
    }

    /** Takes in the files that follow these. The other summary must not be used again. */
    public Summary merge(Summary next) {
        int[] renumbered = new int[next.schemas.size()];
        for (int i = 0; i < renumbered.length; i++) {
            renumbered[i] = add(next.schemas.get(i));
        }
        for (FileSummary file : next.files) {
            files.add(new FileSummary(renumbered[file.schema()], file.rowGroups(), file.ends(), file.footerBytes()));
        }
        if (next.footerKeys != null) {
            add(next.footerKeys);
        }
        return this;
    }

    void addFile(SchemaSummary totals, int rowGroups, long[] ends, long footerBytes, FooterKeys keys) {
        files.add(new FileSummary(add(totals), rowGroups, ends, footerBytes));
        add(keys);
    }

    private void add(FooterKeys keys) {
        footerKeys = footerKeys == null ? keys : footerKeys.merge(keys);
    }

    private int add(SchemaSummary totals) {
        if (places == null) {
            places = new HashMap<>();
            for (int i = 0; i < schemas.size(); i++) {
                places.put(schemas.get(i).identity(), i);
            }
        }
        Integer place = places.putIfAbsent(totals.identity(), schemas.size());
        if (place == null) {
            schemas.add(totals);
            return schemas.size() - 1;
        }
        schemas.get(place).add(totals);
        return place;
    }
}
