package dev.marquetry;

import dev.marquetry.internal.storage.StorageProvider;

/**
 * A way to reach remote storage with settings of your own, for {@link Job#using}. The storage modules make connectors,
 * as in {@code Hadoop.connector(configuration)}. Immutable, and may be shared by jobs.
 */
public final class Connector {
    final StorageProvider provider;

    private Connector(StorageProvider provider) {
        this.provider = provider;
    }

    /**
     * For the storage modules alone.
     *
     * @hidden
     */
    @SuppressWarnings({"exports", "InvalidBlockTag"}) // Error Prone does not know that a method may be hidden.
    public static Connector of(StorageProvider provider) {
        return new Connector(provider);
    }
}
