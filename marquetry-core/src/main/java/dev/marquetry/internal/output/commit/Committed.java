package dev.marquetry.internal.output.commit;

import java.util.List;

/**
 * What a commit did to a folder, as locations.
 *
 * @param spared old files that something else changed after the commit began, and that were therefore not removed
 */
public record Committed(List<String> added, List<String> removed, List<String> spared) {
    /** What the user must be told. */
    public List<String> notes() {
        return spared.stream()
                .map(file ->
                        file + " was changed during the commit, so it was not removed; its rows may be there twice")
                .toList();
    }
}
