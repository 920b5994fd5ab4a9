package dev.marquetry.hadoop.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.marquetry.contract.StorageContract;
import dev.marquetry.internal.storage.StorageProvider;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The contract on a file system that offers no more than Hadoop's specification demands. */
class PlainContractTest extends StorageContract {
    @Override
    protected String newFolder() throws IOException {
        return "plain://" + Files.createDirectory(local.resolve("root"));
    }

    @Override
    protected List<StorageProvider> providers() {
        return List.of(new ConfiguredHadoop(PlainFileSystem.configuration()));
    }

    @Test
    void aDeadJobsClaimHoldsOthersOffOnlyForItsTerm() throws IOException {
        Path claim = Files.createFile(local.resolve("root/lock-dead"));
        assertThat(storage.tryLock(at("lock"))).isNull();

        Files.setLastModifiedTime(claim, FileTime.from(Instant.now().minus(ClaimLease.TERM.plusSeconds(1))));
        storage.tryLock(at("lock")).close();

        assertThat(names()).isEmpty();
    }

    @Test
    void aSwapThatFailsKeepsTheOldFile() {
        put("file", new byte[] {1});

        assertThatThrownBy(() -> storage.rename(at("missing"), at("file"))).hasMessageContaining("cannot write");

        assertThat(names()).containsExactly("file");
        assertThat(get("file")).containsExactly(1);
    }
}
