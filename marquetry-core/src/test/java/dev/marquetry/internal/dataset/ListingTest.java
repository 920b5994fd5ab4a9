package dev.marquetry.internal.dataset;

import static dev.marquetry.internal.dataset.Samples.number;
import static dev.marquetry.internal.dataset.Samples.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.storage.FileEntry;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ListingTest {
    @TempDir
    Path folder;

    @Test
    void foldersAreReadInNaturalOrderWithoutHiddenFiles() throws IOException {
        number(folder.resolve("part-10.parquet"), 4);
        number(folder.resolve("part-2.parquet"), 2);
        number(folder.resolve("part-009.PARQ"), 3);
        number(folder.resolve("000000_0"), 1);
        number(folder.resolve("sub/a.parquet"), 5);
        number(folder.resolve("_temporary/a.parquet"), -1);
        number(folder.resolve(".a.parquet"), -1);
        Files.createFile(folder.resolve("_SUCCESS"));
        Files.createFile(folder.resolve("sub_$folder$"));

        Samples.Contents contents = read(folder);

        assertThat(contents.column("x")).containsExactly("1", "2", "3", "4", "5");
        assertThat(contents.dataset().inputs()).hasSize(6).last().matches(FileEntry::folder);
    }

    @Test
    void inputsKeepTheirOrderAndEachResolvedPathCountsOnce() throws IOException {
        Path a = Path.of(number(folder.resolve("a.parquet"), 1));
        String b = number(folder.resolve("b.parquet"), 2);
        Files.createSymbolicLink(folder.resolve("soft.parquet"), a);
        Files.createLink(folder.resolve("hard.parquet"), a);
        Files.createSymbolicLink(folder.resolve("loop"), folder);

        assertThat(read(b, folder + "/./b.parquet", folder, folder + "/**/*.parquet")
                        .column("x"))
                .containsExactly("2", "1", "1");
    }

    @Test
    void noInputsAreWrongUsage() {
        assertThatThrownBy(() -> read(DatasetRequest.of(List.of())))
                .hasFieldOrPropertyWithValue("kind", Failure.Kind.USAGE)
                .hasMessage("there is no input; name a file, a folder or a glob");
    }

    @Test
    void straysAreNamed() throws IOException {
        number(folder.resolve("a.parquet"), 1);
        number(folder.resolve("a.parquet.bak"), 1);
        assertThatThrownBy(() -> read(folder)).hasMessageContaining("a.parquet.bak is in an input folder");
        Files.move(Files.writeString(folder.resolve("a.parquet.bak"), "some words of prose"), folder.resolve("README"));
        assertThatThrownBy(() -> read(folder)).hasMessageContaining("README: this is not a Parquet file");
        assertThat(read(folder + "/*.parquet").column("x")).containsExactly("1");
    }

    @Test
    void globs() {
        number(folder.resolve("a1.parquet"), 1);
        number(folder.resolve("b[1].parquet"), 2);
        number(folder.resolve("d1/e/a2.parquet"), 3);
        number(folder.resolve("d2/a3.parquet"), 4);
        number(folder.resolve("_hidden/a4.parquet"), 5);

        assertThat(read(folder + "/**/a?.parquet").column("x")).containsExactly("1", "3", "4");
        assertThat(read(folder + "/d{2,1}").column("x")).containsExactly("3", "4");
        assertThat(read(folder + "/d[2-9]/*").column("x")).containsExactly("4");
        assertThat(read(folder + "/**").column("x")).containsExactly("1", "2", "3", "4");
        assertThat(read(folder + "/_*/*").column("x")).containsExactly("5");
        assertThat(read(folder + "/b[1].parquet").column("x")).containsExactly("2");
        assertThatThrownBy(() -> read(folder, folder + "/z*")).hasMessageContaining("no file matches");
        assertThatThrownBy(() -> read(folder + "/a[")).hasMessageContaining("not a valid glob");
    }

    @Test
    void listsAreReadAsPeopleSaveThem() throws IOException {
        String a = number(folder.resolve("a b.parquet"), 1);
        String b = number(folder.resolve("b.parquet"), 2);
        number(folder.resolve("more/c.parquet"), 3);
        Path list = folder.resolve("list.txt");
        Files.writeString(list, "\uFEFF" + b + " \r\n\r\n# old\r\n  \"" + a + "\"\r'" + folder + "/more/*'");
        assertThat(read("@" + list).column("x")).containsExactly("2", "1", "3");

        Files.writeString(list, a + "\n\nmissing.parquet\n");
        assertThatThrownBy(() -> read("@" + list)).hasMessageContaining("list.txt, line 3: missing.parquet does not");
        Files.writeString(list, a, StandardCharsets.UTF_16);
        assertThatThrownBy(() -> read("@" + list)).hasMessageContaining("Save it as UTF-8");
    }

    @Test
    void emptyInputsAndTablesAreRefused() throws IOException {
        assertThatThrownBy(() -> read(folder)).hasMessageContaining("there are no Parquet files in " + folder);
        String file = number(folder.resolve("lake/table/k=1/a.parquet"), 1);
        Files.createDirectory(folder.resolve("lake/table/_delta_log"));
        for (Object input : List.of(folder, folder + "/lake/table/k=1", folder + "/**/*.parquet", file)) {
            assertThatThrownBy(() -> read(input)).hasMessageContaining("table is a Delta Lake table");
        }
    }

    @Test
    void aHalfCommittedFolderIsRefused() throws IOException {
        String file = number(folder.resolve("lake/k=1/a.parquet"), 1);
        Files.createFile(
                Files.createDirectory(folder.resolve(".marquetry-lake.staging")).resolve("committing"));
        for (Object input : List.of(folder, folder + "/lake", file)) {
            assertThatThrownBy(() -> read(input)).hasMessageContaining("in the middle of a commit");
        }
    }
}
