package dev.marquetry.internal.job;

import dev.marquetry.internal.dataset.Declaration;
import dev.marquetry.internal.storage.Storage;
import dev.marquetry.internal.work.Meter;

/**
 * A sink that opens once its schema is known.
 *
 * @param spareMemory the part of the user's limit that the settings leave to whoever receives the rows
 */
public record SinkRequest(RewriteSettings settings, Storage storage, Meter meter, long spareMemory) {
    public SinkJob open(Declaration declaration) {
        return SinkJob.open(settings, declaration, storage, meter);
    }
}
