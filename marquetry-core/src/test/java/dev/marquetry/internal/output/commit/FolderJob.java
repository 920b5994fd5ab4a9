package dev.marquetry.internal.output.commit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.marquetry.internal.format.FileKind;
import dev.marquetry.internal.storage.Disk;
import dev.marquetry.internal.storage.FileEntry;
import dev.marquetry.internal.storage.LocalStorage;
import dev.marquetry.internal.storage.Storage;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** A job that writes text files to a folder. Each new file holds the word "new". */
final class FolderJob {
    static final Storage LOCAL = new LocalStorage();

    private final Path target;
    private final ExistingOutput existing;
    private List<String> keys = List.of("k");
    private List<FileEntry> inputs = List.of();
    private List<FileEntry> leftAlone = List.of();
    private LossPolicy loss = new LossPolicy(false, false);

    FolderJob(Path target, ExistingOutput existing) {
        this.target = target;
        this.existing = existing;
    }

    static List<FileEntry> entries(Path... paths) {
        return Arrays.stream(paths).map(path -> LOCAL.stat(path.toString())).toList();
    }

    /** The files below a folder, without the folders. */
    static Map<String, String> files(Path folder) {
        Map<String, String> files = Disk.snapshot(folder);
        files.values().removeIf("/"::equals);
        return files;
    }

    FolderJob keys(String... names) {
        keys = List.of(names);
        return this;
    }

    FolderJob reading(Path... paths) {
        inputs = entries(paths);
        return this;
    }

    FolderJob leaving(Path... paths) {
        leftAlone = entries(paths);
        return this;
    }

    FolderJob loss(boolean dropsData, boolean allowed) {
        loss = new LossPolicy(dropsData, allowed);
        return this;
    }

    FolderRequest request() {
        return new FolderRequest(
                target.toString(),
                FileKind.PARQUET,
                existing,
                keys,
                folder -> folder,
                inputs,
                leftAlone,
                loss,
                "settings");
    }

    /** Stages a file in each partition, and another each time a partition is repeated. */
    StagedFolder stage(Storage storage, String... partitions) {
        StagedFolder folder = StagedFolder.begin(storage, request());
        try {
            for (int i = 0; i < partitions.length; i++) {
                int number = i - Arrays.asList(partitions).indexOf(partitions[i]);
                folder.create(partitions[i], "part-" + number + ".parquet").append("new".getBytes(UTF_8), 0, 3);
            }
            return folder;
        } catch (RuntimeException | Error e) {
            folder.close();
            throw e;
        }
    }

    static Committed commit(StagedFolder folder) {
        try (folder) {
            return folder.commit();
        }
    }

    Committed run(String... partitions) {
        return commit(stage(LOCAL, partitions));
    }
}
