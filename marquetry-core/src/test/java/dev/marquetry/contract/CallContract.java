package dev.marquetry.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.storage.FileEntry;
import dev.marquetry.internal.storage.InputFile;
import dev.marquetry.internal.storage.NewFile;
import dev.marquetry.internal.storage.Storage;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The half of {@link StorageContract} that makes single calls. */
public abstract class CallContract extends StorageFixture {
    private static byte[] text(String text) {
        return text.getBytes(UTF_8);
    }

    private static byte[] noise(int length) {
        byte[] bytes = new byte[length];
        new Random(length).nextBytes(bytes);
        return bytes;
    }

    private NewFile stage(String destination) {
        ensureFolder(at("staging"));
        return storage.create(at("staging/file"), at(destination));
    }

    private void stage(String destination, String content) {
        NewFile file = stage(destination);
        file.append(text(content), 0, content.length());
        file.finish();
    }

    @Test
    final void describesFilesFoldersAndNothing() {
        FileEntry file = put("folder/file", text("12345"));

        assertThat(file.location()).isEqualTo(at("folder/file"));
        assertThat(file.kind()).isEqualTo(FileEntry.Kind.FILE);
        assertThat(file.length()).isEqualTo(5);
        assertThat(file.modified() / 1_000_000).isGreaterThan(System.currentTimeMillis() - 3_600_000);
        assertThat(storage.stat(at("folder")).folder()).isTrue();
        assertThat(storage.stat(at("folder/")).folder()).isTrue();
        assertThat(storage.stat(at("fold"))).isNull();
        assertThat(storage.stat(at("folder/12:*"))).isNull();
        assertThat(put("empty", new byte[0]).length()).isZero();
    }

    @Test
    final void listsOneLevelInNameOrderWithTheVersionsThatStatGives() {
        for (String path : List.of("d/b", "d/a.x", "d/a/deep/c", "d/ab", "d/.hidden", "d2/z")) {
            put(path, text(path));
        }

        assertThat(storage.list(at("d"))).extracting(FileEntry::name).containsExactly(".hidden", "a", "a.x", "ab", "b");
        assertThat(storage.list(at("d/"), "a"))
                .extracting(FileEntry::location)
                .containsExactly(at("d/a"), at("d/a.x"), at("d/ab"));
        assertThat(storage.list(at("d"), "a")).extracting(FileEntry::folder).containsExactly(true, false, false);
        assertThat(storage.list(at("d"), "b").get(0).sameVersion(storage.stat(at("d/b"))))
                .isTrue();
    }

    @Test
    final void takesNamesLiterally() {
        List<String> names = List.of("k=100%", "k=a b", "k=a#b?c", "k=a%20b", "k=a%3Ab", "k=a+b", "k=é");
        for (String name : names) {
            put(name + "/file", text(name));
        }

        assertThat(names()).isEqualTo(names);
        for (String name : names) {
            assertThat(get(name + "/file")).isEqualTo(text(name));
            assertThat(storage.resolve(at(name))).isEqualTo(at(name));
        }
    }

    @Test
    final void resolvesToOneSpelling() {
        assertThat(storage.resolve(at("missing/folder/"))).isEqualTo(at("missing/folder"));
    }

    @Test
    final void readsRangesFromManyThreads() {
        byte[] bytes = noise(300_000);
        try (InputFile file = storage.open(put("file", bytes))) {
            IntStream.range(0, 12).parallel().forEach(part -> {
                byte[] target = new byte[25_003];
                file.read(part * 25_000L, target, 3, 25_000);
                assertThat(Arrays.copyOfRange(target, 3, 25_003))
                        .isEqualTo(Arrays.copyOfRange(bytes, part * 25_000, (part + 1) * 25_000));
            });
        }
    }

    @Test
    final void readsOnlyTheListedVersion() {
        FileEntry listed = put("file", text("old"));
        put("file", text("newer"));

        assertThatThrownBy(() -> {
                    try (InputFile file = storage.open(listed)) {
                        file.read(0, new byte[3], 0, 3);
                    }
                })
                .isInstanceOf(Failure.class)
                .hasMessageContaining(at("file") + " was changed or removed");
    }

    @Test
    final void noticesASwapBetweenReads() {
        InputFile open = storage.open(put("file", text("old")));
        open.read(0, new byte[1], 0, 1);
        put("file", text("newer"));

        assertThatThrownBy(() -> {
                    try (open) {
                        open.read(1, new byte[2], 0, 2);
                    }
                })
                .hasMessageContaining("was changed or removed");
    }

    @Test
    final void showsAFileOnlyOnceItIsPublished() {
        byte[] bytes = noise(6 << 20);
        NewFile file = stage("file");
        file.append(bytes, 0, 1000);
        file.suspend();
        file.append(bytes, 1000, bytes.length - 1000);
        file.finish();

        assertThat(file.length()).isEqualTo(bytes.length);
        assertThat(storage.stat(at("file"))).isNull();
        storage.publish(at("staging/file"), at("file"));
        assertThat(Arrays.mismatch(get("file"), bytes)).isEqualTo(-1);
        assertThat(files("")).containsExactly("file");
    }

    @Test
    final void publishesAFileThatAnotherProcessStaged() {
        stage("file", "new");
        Storage other = newStorage();
        try {
            assertThat(other.stat(at("staging/file")).length()).isEqualTo(3);
            other.publish(at("staging/file"), at("file"));
        } finally {
            other.close();
        }
        assertThat(get("file")).isEqualTo(text("new"));
    }

    @Test
    final void publishingNeverTakesALiveName() {
        stage("file", "new");
        put("file", text("arrived"));

        assertThatThrownBy(() -> storage.publish(at("staging/file"), at("file")))
                .isInstanceOf(Failure.class)
                .hasMessageContaining(at("file"));
        assertThat(get("file")).isEqualTo(text("arrived"));
        storage.delete(at("staging/file"));
    }

    @Test
    final void renamingSwapsAFile() {
        put("file", text("old"));
        stage("file", "newer");

        storage.rename(at("staging/file"), at("file"));

        assertThat(get("file")).isEqualTo(text("newer"));
        assertThat(files("")).containsExactly("file");
    }

    @Test
    final void anAbortedFileLeavesNothing() {
        NewFile file = stage("file");
        file.append(text("half"), 0, 4);
        file.abort();
        storage.delete(at("staging/file"));

        assertThat(files("")).isEmpty();
    }

    @Test
    final void deletesFilesButNotWhatAFolderHolds() {
        put("folder/file", text("x"));

        assertThat(storage.delete(at("folder"))).isFalse();
        assertThat(files("")).containsExactly("folder/file");
        assertThat(storage.delete(at("folder/file"))).isTrue();
        assertThat(files("")).isEmpty();
    }

    @Test
    final void aLockHoldsOthersOffUntilItIsClosed() {
        ensureFolder(at("staging"));
        Storage other = newStorage();
        try {
            try (Storage.Lock lock = storage.tryLock(at("staging/lock"))) {
                assertThat(lock).isNotNull();
                assertThat(other.tryLock(at("staging/lock"))).isNull();
                assertThat(storage.tryLock(at("staging/lock"))).isNull();
            }
            try (Storage.Lock lock = other.tryLock(at("staging/lock"))) {
                assertThat(lock).isNotNull();
            }
        } finally {
            other.close();
        }
        assertThat(files("")).isEmpty();
    }

    @Test
    final void anInterruptDoesNotStopAChangeOfNames() {
        put("old", text("old"));
        stage("file", "new");

        Thread.currentThread().interrupt();
        try {
            storage.publish(at("staging/file"), at("file"));
            storage.delete(at("old"));
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
        assertThat(files("")).containsExactly("file");
    }
}
