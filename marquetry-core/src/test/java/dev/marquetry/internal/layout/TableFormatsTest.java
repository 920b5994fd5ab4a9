package dev.marquetry.internal.layout;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.marquetry.internal.storage.Disk;
import dev.marquetry.internal.storage.LocalStorage;
import dev.marquetry.internal.storage.Storage;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableFormatsTest {
    private final Storage storage = new LocalStorage();

    @TempDir
    Path table;

    private void check(String folder) {
        TableFormats.refuseAround(storage, storage.resolve(table.resolve(folder).toString()));
    }

    @ParameterizedTest
    @CsvSource({
        "_delta_log/0.json, k=1, Delta Lake",
        ".hoodie/hoodie.properties, 2024/01, Hudi",
        "_spark_metadata/0, '', Spark streaming",
        "metadata/v1.metadata.json, data/k=1, Iceberg",
        "delta_0000001_0000001_0000/bucket_00000, delta_0000001_0000001_0000, Hive ACID",
        "base_0000005/bucket_00000, base_0000005, Hive ACID"
    })
    void refusesATableFromInsideAndFromAbove(String marker, String folder, String format) {
        Disk.write(table.resolve(marker), "");
        assertThatThrownBy(() -> check(folder)).hasMessageContaining(format);
        assertThatThrownBy(() -> TableFormats.refuseMarker(
                        storage, storage.list(table.toString()).get(0)))
                .hasMessageContaining(format);
    }

    @ParameterizedTest
    @CsvSource({"metadata/notes.json, data", "delta_20240102/a.parquet, delta_20240102", "base_01/a.parquet, base_01"})
    void acceptsNamesThatOnlyLookAlike(String file, String folder) {
        Disk.write(table.resolve(file), "");
        assertThatCode(() -> check(folder)).doesNotThrowAnyException();
    }
}
