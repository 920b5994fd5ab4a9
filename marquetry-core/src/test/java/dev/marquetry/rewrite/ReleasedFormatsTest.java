package dev.marquetry.rewrite;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.marquetry.IfExists;
import dev.marquetry.Job;
import dev.marquetry.Marquetry;
import dev.marquetry.Result;
import dev.marquetry.SortKey;
import dev.marquetry.oracle.ParquetJava;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.concurrent.TimeUnit;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whole jobs on what release 0.1 stored. Later releases must go on passing with these very bytes and texts. */
class ReleasedFormatsTest {
    /** Two rows of (id, zip, day), as {@code partition --by 'zip,month(day)'} wrote them. */
    private static final byte[] PART = Base64.getMimeDecoder().decode("""
            UEFSMRUAFRAVEBX43Yg4HBUEFQAVBhUGAAABAAAAAgAAABUAFRAVEBXio6x3HBUEFQAVBhUGAADqTwAA6k8AABkRAhkYBAEAAAAZ
            GAQCAAAAFQIZFgAAGRECGRgE6k8AABkYBOpPAAAVAhkWAAAZHBYIFTwWAAAAGRwWRBU8FgAAABUCGTw1ABgGc2NoZW1hFQQAFQIl
            ABgCaWQAFQIlABgDZGF5JQxMbAAAABYEGRwZLCYAHBUCGSUABhkYAmlkFQAWBBY8FjwmCDwYBAIAAAAYBAEAAAAWACgEAgAAABgE
            AQAAABERABkcFQAVABUCAAAW3AEVFBaAARUuACYAHBUCGSUABhkYA2RheRUAFgQWPBY8JkQ8GATqTwAAGATqTwAAFgAoBOpPAAAY
            BOpPAAAREQAZHBUAFQAVAgAAFvABFRQWrgEVLgAWeBYEJggWeAAZHBgTbWFycXVldHJ5LnBhcnRpdGlvbhhuMTpHU3dZQTNwcGND
            SVZBZ0FZQ1dSaGVWOXRiMjUwYUJnS2JXOXVkR2dvWkdGNUtSRVZCQUFaUEVnQUZRUUFGUXdsQUJnRGVtbHdKUUExRGh3Y0FBQUFG
            UUlsQUJnRFpHRjVKUXhNYkFBQUFBQT0AGCZtYXJxdWV0cnkgdmVyc2lvbiAwLjEuMCAoYnVpbGQgc291cmNlKRksHAAAHAAAAIkB
            AABQQVIx
            """);

    private static final String PARTITION = "zip=01001/day_month=2026-01";

    private Path folder;
    private Path lake;
    private Path staging;

    @BeforeEach
    void writeLake(@TempDir Path temporary) throws IOException {
        folder = temporary.toRealPath();
        lake = folder.resolve("lake");
        staging = folder.resolve(".marquetry-lake.staging");
        write(lake.resolve(PARTITION + "/part-00000.parquet"), PART);
    }

    @Test
    void theKeysComeBackInTheirPlaceWithTheirTypes() {
        Path output = folder.resolve("out.parquet");

        Marquetry.read(lake).writeTo(output);

        assertThat(ParquetJava.read(output).schema()).isEqualTo(MessageTypeParser.parseMessageType("""
                message schema { required int32 id; required binary zip (STRING) = 7; required int32 day (DATE); }
                """));
        assertThat(Marquetry.read(output).head(2))
                .extracting(row -> row.get("zip"))
                .containsExactly("01001", "01001");
    }

    @Test
    void theTransformIsInherited() {
        Marquetry.read(lake).sortBy(SortKey.descending("id")).writeTo(folder.resolve("out"));

        assertThat(Folders.ids(folder.resolve("out/" + PARTITION + "/part-00000.parquet")))
                .containsExactly(2, 1);
    }

    /** A retry that did not know its own commit would add its rows a second time. */
    @Test
    void theRetryOfAnInterruptedAppendOnlyFinishesIt() throws IOException, NoSuchAlgorithmException {
        Path input = folder.resolve("in.parquet");
        Marquetry.read(lake).writeTo(input);
        interrupt(
                "[id]falsetruefalse\n[]\nid > 0\nnull\n[zip, month(day)]\nfalsefalseAPPEND\0" + input + "\0"
                        + Files.size(input) + "\0" + modified(input),
                "");

        assertOnlyFinishes(Marquetry.read(input)
                .where("id > 0")
                .partitionBy("zip", "month(day)")
                .sortBy(SortKey.descending("id"))
                .ifExists(IfExists.APPEND));
        assertThat(Folders.files(lake))
                .containsExactly(PARTITION + "/part-00000.parquet", PARTITION + "/part-g000001-00000.parquet");
    }

    @Test
    void theRetryOfAnInterruptedRewriteInPlaceOnlyFinishesIt() throws IOException, NoSuchAlgorithmException {
        String old = PARTITION + "/part-00000.parquet";
        interrupt(
                "[id]falsefalsefalse[[" + lake + "], null, false, null, 1048576, 134217728, 9223372036854775807, null]"
                        + "\n[]\nnull\nnull\nnull\nfalsefalseREPLACE",
                "remove 531 " + modified(lake.resolve(old)) + " " + old + "\n");

        assertOnlyFinishes(Marquetry.read(lake).sortBy(SortKey.ascending("id")).ifExists(IfExists.REPLACE));
        assertThat(Folders.files(lake)).containsExactly(PARTITION + "/part-g000001-00000.parquet");
    }

    private void assertOnlyFinishes(Job retry) {
        Result result = retry.writeTo(lake);

        assertThat(result.notes()).singleElement().asString().contains("nothing was written again");
        assertThat(result.rows()).isEqualTo(2);
        assertThat(staging).doesNotExist();
    }

    /** Leaves a commit that has published nothing yet. {@code job} is the text that its fingerprint is the hash of. */
    private void interrupt(String job, String removals) throws IOException, NoSuchAlgorithmException {
        String added = PARTITION + "/part-g000001-00000.parquet";
        String hash =
                HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(job.getBytes(UTF_8)));
        String journal =
                "marquetry-journal 1\ntarget lake\njob " + hash + "\nadd 531 " + added + "\n" + removals + "end\n";
        write(staging.resolve("files/tree/" + added + "~"), PART);
        write(staging.resolve("files/journal"), journal.getBytes(UTF_8));
        write(staging.resolve("committing"), new byte[0]);
    }

    private static long modified(Path file) throws IOException {
        return Files.getLastModifiedTime(file).to(TimeUnit.NANOSECONDS);
    }

    private static void write(Path file, byte[] bytes) throws IOException {
        Files.createDirectories(file.getParent());
        Files.write(file, bytes);
    }
}
