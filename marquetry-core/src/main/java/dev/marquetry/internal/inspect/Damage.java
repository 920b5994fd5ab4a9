package dev.marquetry.internal.inspect;

import dev.marquetry.internal.dataset.summary.Summariser;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.storage.FileEntry;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.Map;

/** The files that could not be read, and why. */
final class Damage implements Serializable {
    private static final long serialVersionUID = 1;

    private final Map<String, String> problems = new LinkedHashMap<>();

    /** Throws a failure that is the job's and not the file's. */
    void add(FileEntry file, Failure failure) {
        switch (failure.kind()) {
            case CORRUPT, UNSUPPORTED, STORAGE -> problems.put(file.location(), failure.getMessage());
            case USAGE, MEMORY, CANCELLED -> throw Summariser.placed(failure, file);
        }
    }

    void add(Damage other) {
        problems.putAll(other.problems);
    }

    Map<String, String> byLocation() {
        return problems;
    }
}
