package dev.marquetry.s3.internal;

import dev.marquetry.internal.storage.Storage;
import dev.marquetry.internal.storage.StorageProvider;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.S3Client;

/** Serves {@code s3://} locations. */
public final class S3Provider implements StorageProvider {
    private final @Nullable S3Client client;

    /** Gives each job a client of its own, configured the standard way. */
    public S3Provider() {
        this(null);
    }

    /** Lends a client to each job. */
    public S3Provider(@Nullable S3Client client) {
        this.client = client;
    }

    @Override
    public boolean serves(String scheme) {
        return scheme.equals("s3");
    }

    @Override
    public Storage open() {
        return client == null
                ? new S3Storage(StandardClient.create(), true, Lease.TERM)
                : new S3Storage(client, false, Lease.TERM);
    }
}
