package dev.marquetry.hadoop.internal;

import dev.marquetry.contract.StorageContract;
import dev.marquetry.internal.storage.StorageProvider;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(Cluster.class)
class HdfsContractTest extends StorageContract {
    @Override
    protected String newFolder() throws IOException {
        return Cluster.newFolder();
    }

    @Override
    protected List<StorageProvider> providers() {
        return List.of(new ConfiguredHadoop(Cluster.configuration()));
    }
}
