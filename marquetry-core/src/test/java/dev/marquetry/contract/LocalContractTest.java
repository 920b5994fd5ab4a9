package dev.marquetry.contract;

import dev.marquetry.internal.storage.StorageProvider;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;

class LocalContractTest extends StorageContract {
    @Override
    protected String newFolder() throws IOException {
        return storage.resolve(Files.createDirectory(local.resolve("root")).toString());
    }

    @Override
    protected List<StorageProvider> providers() {
        return List.of();
    }
}
