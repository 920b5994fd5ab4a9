package dev.marquetry.internal.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.marquetry.internal.failure.Failure;
import java.io.IOException;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(OS.WINDOWS)
class LocalStorageTest {
    private final Storage storage = new LocalStorage();

    @TempDir
    Path folder;

    private String at(String path) {
        return folder.resolve(path).toString();
    }

    private static long directBytes() {
        return ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
                .mapToLong(BufferPoolMXBean::getTotalCapacity)
                .sum();
    }

    @Test
    void movesLargeArraysThroughASmallDirectBuffer() throws IOException {
        byte[] bytes = new byte[5_000_003];
        new Random(1).nextBytes(bytes);
        long before = directBytes();
        NewFile file = storage.create(at("a"), at("a"));
        file.append(bytes, 0, 7);
        file.append(bytes, 7, bytes.length - 7);
        file.finish();
        byte[] read = new byte[bytes.length];
        try (InputFile input = storage.open(storage.stat(at("a")))) {
            input.read(3, read, 3, bytes.length - 3);
            input.read(0, read, 0, 3);
        }
        assertThat(directBytes() - before).isLessThanOrEqualTo(Transfers.STEP_BYTES);
        assertThat(Arrays.mismatch(read, bytes)).isEqualTo(-1);
        assertThat(Files.size(folder.resolve("a"))).isEqualTo(bytes.length);
    }

    @Test
    void noticesAFileThatChangesBeforeOpenDuringReadOrBeforeClose() throws IOException {
        Path file = Disk.write(folder.resolve("a"), "12345");
        FileEntry entry = storage.stat(at("a"));
        InputFile input = storage.open(entry);
        Files.writeString(file, "1");
        assertThatThrownBy(() -> input.read(0, new byte[5], 0, 5)).hasMessageContaining(file + " was changed");
        assertThatThrownBy(input::close).hasMessageContaining("was changed");
        assertThatThrownBy(() -> storage.open(entry)).hasMessageContaining("was changed");
    }

    @Test
    void noticesASwapThatKeepsLengthAndTime() throws IOException {
        Path file = Disk.write(folder.resolve("a"), "1");
        Path other = Files.setLastModifiedTime(Disk.write(folder.resolve("b"), "2"), Files.getLastModifiedTime(file));
        FileEntry entry = storage.stat(at("a"));
        Files.move(other, file, StandardCopyOption.ATOMIC_MOVE);
        assertThatThrownBy(() -> storage.open(entry)).hasMessageContaining("was changed");
    }

    @Test
    void anInterruptCancelsAReadButNotAFlush() {
        Disk.write(folder.resolve("a"), "1");
        try (InputFile input = storage.open(storage.stat(at("a")))) {
            Thread.currentThread().interrupt();
            storage.sync(at("a"));
            assertThatThrownBy(() -> input.read(0, new byte[1], 0, 1))
                    .hasMessage(Failure.cancelled().getMessage());
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
    }

    @Test
    void listsInNameOrderAndTellsKinds() throws IOException {
        Disk.write(folder.resolve("b/x"), "");
        Disk.write(folder.resolve("a"), "12");
        Files.createSymbolicLink(folder.resolve("c"), Path.of("a"));
        Files.createSymbolicLink(folder.resolve("d"), Path.of("nowhere"));
        assertThat(storage.list(folder.toString()))
                .extracting(entry -> entry.name() + " " + entry.kind() + " " + entry.link())
                .containsExactly("a FILE false", "b FOLDER false", "c FILE true", "d OTHER true");
        assertThat(storage.stat(at("c")).length()).isEqualTo(2);
        assertThat(storage.stat(at("e"))).isNull();
        assertThatThrownBy(() -> storage.open(storage.stat(at("d")))).hasMessageContaining("broken link");
    }

    @Test
    void resolvesPathsThatDoNotExistYet() throws IOException {
        Path real = Files.createDirectories(folder.resolve("real/deep")).toRealPath();
        Files.createSymbolicLink(folder.resolve("link"), real);
        Files.createSymbolicLink(folder.resolve("ahead"), Path.of("link/new"));
        Files.createSymbolicLink(folder.resolve("loop"), Path.of("loop"));
        assertThat(storage.resolve(at("link/../x/./y"))).isEqualTo(real.getParent() + "/x/y");
        assertThat(storage.resolve(at("ahead"))).isEqualTo(real + "/new");
        assertThatThrownBy(() -> storage.resolve(at("loop"))).hasMessageContaining("loop. Check the path");
    }

    @Test
    void publishingAndCreatingNeverOverwrite() {
        Disk.write(folder.resolve("a"), "new");
        Disk.write(folder.resolve("b"), "old");
        assertThatThrownBy(() -> storage.publish(at("a"), at("b"))).hasMessageContaining("has taken that name");
        assertThatThrownBy(() -> storage.create(at("b"), at("b"))).hasMessageContaining("has taken that name");
        storage.publish(at("a"), at("c"));
        assertThat(Disk.snapshot(folder)).isEqualTo(Map.of("b", "old", "c", "new"));
    }

    @Test
    void aScratchFileHasNoName() {
        try (ScratchFile scratch = storage.createScratch(folder)) {
            scratch.write(1L << 32, new byte[] {1, 2, 3}, 1, 2);
            byte[] read = new byte[3];
            scratch.read(1L << 32, read, 1, 2);
            assertThat(read).containsExactly(0, 2, 3);
            assertThat(Disk.snapshot(folder)).isEmpty();
        }
        assertThatThrownBy(() -> storage.createScratch(folder.resolve("missing")))
                .hasMessageContainingAll(at("missing"), "no such file or folder", "--temp-dir");
    }

    @Test
    void namesAFullDisk() {
        assertThat(DiskFaults.of("write", "out.parquet", new IOException("No space left on device")))
                .hasMessage("cannot write out.parquet: the disk is full. Free some space, or use another disk");
    }

    @Test
    void locationsEndAtSlashes() {
        assertThat(Locations.parent("/a/b")).isEqualTo("/a");
        assertThat(Locations.parent("/a")).isEqualTo("/");
        assertThat(Locations.parent("C:/a")).isEqualTo("C:/");
        assertThat(Locations.parent("/")).isNull();
        assertThat(Locations.contains("/a", "/a/b")).isTrue();
        assertThat(Locations.contains("/a", "/ab")).isFalse();
    }
}
