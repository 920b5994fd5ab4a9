package dev.marquetry.contract;

import dev.marquetry.Connector;
import dev.marquetry.Job;
import dev.marquetry.Marquetry;
import dev.marquetry.internal.storage.FileEntry;
import dev.marquetry.internal.storage.InputFile;
import dev.marquetry.internal.storage.Locations;
import dev.marquetry.internal.storage.NewFile;
import dev.marquetry.internal.storage.Storage;
import dev.marquetry.internal.storage.StorageProvider;
import dev.marquetry.internal.storage.Storages;
import dev.marquetry.oracle.DuckDb;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/**
 * A fresh folder on some storage for each test, and Parquet files in it that DuckDB writes and reads. A row has an
 * {@code id}, and {@code k}, which is the id modulo 3.
 */
public abstract class StorageFixture {
    @TempDir
    protected Path local;

    /** The test's own view, as another process would have it. */
    protected Storage storage;

    private String root;

    /** The resolved location of a folder that holds nothing and that no other test uses. */
    protected abstract String newFolder() throws Exception;

    /** What reaches that folder, ahead of the providers on the class path. */
    protected abstract List<StorageProvider> providers();

    @BeforeEach
    final void openStorage() throws Exception {
        storage = newStorage();
        root = newFolder();
    }

    @AfterEach
    final void closeStorage() {
        storage.close();
    }

    protected final Storage newStorage() {
        return new Storages(providers());
    }

    protected final String at(String path) {
        return Locations.child(root, path);
    }

    protected final Job read(String... inputs) {
        return Marquetry.read(inputs)
                .threads(2)
                .using(providers().stream().map(Connector::of).toArray(Connector[]::new));
    }

    /** Makes a file, or swaps it for another. */
    protected final FileEntry put(String path, byte[] bytes) {
        ensureFolder(Locations.folderOf(at(path)));
        storage.delete(at(path));
        NewFile file = storage.create(at(path), at(path));
        file.append(bytes, 0, bytes.length);
        file.finish();
        return storage.stat(at(path));
    }

    protected final void ensureFolder(String folder) {
        if (!folder.equals(root) && storage.stat(folder) == null) {
            ensureFolder(Locations.folderOf(folder));
            storage.createFolder(folder);
        }
    }

    protected final byte[] get(String path) {
        try (InputFile file = storage.open(storage.stat(at(path)))) {
            byte[] bytes = new byte[(int) file.length()];
            file.read(0, bytes, 0, bytes.length);
            return bytes;
        }
    }

    /** The paths of all files below a folder, hidden or not, from the test's folder, in name order. */
    protected final List<String> files(String folder) {
        List<String> files = new ArrayList<>();
        if (storage.stat(at(folder)) != null) {
            for (FileEntry entry : storage.list(at(folder))) {
                String path = Locations.relative(root, entry.location());
                files.addAll(entry.folder() ? files(path) : List.of(path));
            }
        }
        return files;
    }

    /** The names in the test's folder, which include any staging folder that was left. */
    protected final List<String> names() {
        return storage.list(root).stream().map(FileEntry::name).toList();
    }

    /** Writes the ids from {@code first} up to {@code end}, in descending order. */
    protected final void putRows(String path, int first, int end) {
        putQuery(path, "select id, id % 3 as k from range(" + first + ", " + end + ") t(id) order by id desc");
    }

    protected final void putQuery(String path, String query) {
        Path file = local.resolve("upload.parquet");
        try (DuckDb duck = new DuckDb()) {
            duck.execute("copy (" + query + ") to " + DuckDb.literal(file));
            put(path, Files.readAllBytes(file));
        } catch (IOException | SQLException e) {
            throw new AssertionError(e);
        }
    }

    /** An expression's values for a file's rows, or for those of a folder's Parquet files in name order. */
    protected final List<String> values(String path, String expression) {
        List<Path> copies = new ArrayList<>();
        try (DuckDb duck = new DuckDb()) {
            Path folder = Files.createTempDirectory(local, "copy");
            for (String file : path.endsWith(".parquet") ? List.of(path) : files(path)) {
                if (file.endsWith(".parquet")) {
                    Files.createDirectories(folder.resolve(file).getParent());
                    copies.add(Files.write(folder.resolve(file), get(file)));
                }
            }
            return duck.query("select " + expression + " from " + DuckDb.scan(copies));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (SQLException e) {
            throw new AssertionError(e);
        }
    }

    protected final List<Integer> ids(String path) {
        return values(path, "id").stream().map(Integer::valueOf).toList();
    }

    protected static List<Integer> range(int first, int end) {
        return IntStream.range(first, end).boxed().toList();
    }
}
