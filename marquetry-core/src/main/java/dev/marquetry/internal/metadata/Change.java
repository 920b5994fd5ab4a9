package dev.marquetry.internal.metadata;

import dev.marquetry.internal.column.Categories;
import dev.marquetry.internal.schema.Schema;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** A rewrite set against its input, and the notes that mending the keys for it gives rise to. */
final class Change {
    private static final int MAX_LISTED = 8;

    private final Rewrite rewrite;
    private final long files;
    private final Fingerprints input;
    private final Fingerprints output;
    private final Map<String, Set<String>> notes = new LinkedHashMap<>();

    Change(Rewrite rewrite, long files, Fingerprints input) {
        this.rewrite = rewrite;
        this.files = files;
        this.input = input;
        this.output = Fingerprints.of(rewrite.output());
    }

    Schema output() {
        return rewrite.output();
    }

    List<LogicalField> fields() {
        return LogicalField.childrenOf(output().root());
    }

    /** In name order. */
    Set<String> folderColumns() {
        return new TreeSet<>(rewrite.folderColumns());
    }

    long files() {
        return files;
    }

    Categories categories(int column) {
        return rewrite.categories().getOrDefault(column, Categories.UNKNOWN);
    }

    boolean keepsColumns() {
        return input.sameAs(output);
    }

    /** Whether every output column is an input column, unchanged. */
    boolean onlySelectsColumns() {
        return input.containsAll(output);
    }

    /** Whether an output file may lack some of the input's rows. */
    boolean takesSubset() {
        return rewrite.splits() || rewrite.dropsRows();
    }

    boolean keepsRowNumbers() {
        return files == 1 && !rewrite.reorders() && !takesSubset();
    }

    /** Notes with the same sentence become one, which lists their subjects. */
    void note(String sentence, String subject) {
        Set<String> subjects = notes.getOrDefault(sentence, new TreeSet<>());
        subjects.add(subject);
        notes.put(sentence, subjects);
    }

    void noteDisputed(String key) {
        note("Dropped footer metadata on which the input files disagree", key);
    }

    void noteUnordered(String column) {
        note("Categories are no longer marked as ordered, as no one list of them could be kept", column);
    }

    void noteDropped(String key, String reason) {
        note("Dropped a footer key, because " + reason, key);
    }

    List<String> notes() {
        List<String> sentences = new ArrayList<>();
        for (Map.Entry<String, Set<String>> note : notes.entrySet()) {
            List<String> subjects = new ArrayList<>(note.getValue());
            sentences.add(note.getKey() + ": "
                    + String.join(", ", subjects.subList(0, Math.min(subjects.size(), MAX_LISTED)))
                    + (subjects.size() > MAX_LISTED ? " and more" : ""));
        }
        return List.copyOf(sentences);
    }
}
