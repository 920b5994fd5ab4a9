package dev.marquetry.s3.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.marquetry.contract.StorageContract;
import dev.marquetry.internal.storage.Storage;
import dev.marquetry.internal.storage.StorageProvider;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;

class S3ContractTest extends StorageContract {
    private Bucket bucket;

    @Override
    protected String newFolder() {
        bucket = new Bucket(local);
        return bucket.at("root");
    }

    /** A short lease is renewed often, so a second job soon learns that the first is alive. */
    @Override
    protected List<StorageProvider> providers() {
        return List.of(new StorageProvider() {
            @Override
            public boolean serves(String scheme) {
                return scheme.equals("s3");
            }

            @Override
            public Storage open() {
                return new S3Storage(Server.CLIENT, false, Duration.ofSeconds(10));
            }
        });
    }

    @AfterEach
    void noUploadIsLeft() {
        storage.close();
        assertThat(bucket.uploads()).isEmpty();
    }
}
