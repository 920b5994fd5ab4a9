package dev.marquetry.s3.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.marquetry.IfExists;
import dev.marquetry.SortKey;
import dev.marquetry.internal.storage.FileEntry;
import dev.marquetry.internal.storage.Overlap;
import dev.marquetry.internal.storage.Storage;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The ways in which keys differ from paths. */
class KeysTest extends BehindRelay {
    @Test
    void aDatasetAtTheRootOfABucketIsWrittenAndRewritten() {
        String root = "s3://" + bucket.name;
        // S3Proxy lists its unfinished uploads as objects at the root, where the default mode would stop at them.
        rows(0, 12, 3).partitionBy("k").ifExists(IfExists.APPEND).writeTo(root);
        read(root)
                .partitionBy("bucket(2,id)")
                .ifExists(IfExists.REPLACE)
                .verify(true)
                .writeTo(root + "/");

        assertThat(bucket.keys()).hasSize(2).allMatch(key -> key.startsWith("id_bucket"));
        assertThat(bucket.ids("")).isEqualTo(Bucket.range(0, 12));
        bucket.assertTidy();
    }

    @Test
    void keysKeepSpacesPlusAndPercentSignsAndAccents() {
        List<String> values = List.of("a b", "a+b", "100%", "%2B", "é 日本", "a&b<c>");
        Path input = bucket.localRows(
                "SELECT range AS id, ['" + String.join("','", values) + "'][range + 1] AS k FROM range(6)");
        String folder = bucket.at("my data+é%20");
        read(input.toString()).partitionBy("k").writeTo(folder);
        read(folder).sortBy(SortKey.descending("id")).ifExists(IfExists.REPLACE).writeTo(folder);

        assertThat(bucket.keys())
                .map(key -> key.substring(0, key.lastIndexOf('/')))
                .containsExactlyInAnyOrderElementsOf(List.of("a b", "a+b", "100%25", "%252B", "é 日本", "a&b<c>").stream()
                        .map(value -> "my data+é%20/k=" + value)
                        .toList());
        assertThat(read(folder).head(10)).map(row -> (String) row.get("k")).containsExactlyInAnyOrderElementsOf(values);
        bucket.assertTidy();
    }

    @Test
    void folderMarkersAreNoDataAndGoWithTheirFolder() {
        for (String marker :
                List.of("data/", "data/k=7/", "data/k=7_$folder$", "data/_SUCCESS", "data/k=7/.a.parquet.crc")) {
            bucket.put(marker, new byte[0]);
        }
        bucket.putRows("data/k=7/a.parquet", "SELECT 1::BIGINT AS id");
        bucket.putRows("data2/k=7/a.parquet", "SELECT 2::BIGINT AS id");
        assertThat(read(bucket.at("data")).head(5)).hasSize(1);

        rows(0, 3, 1).partitionBy("k").ifExists(IfExists.REPLACE).writeTo(bucket.at("data"));
        assertThat(bucket.keys())
                .containsExactly("data/", "data/_SUCCESS", "data/k=0/part-00000.parquet", "data2/k=7/a.parquet");
    }

    @Test
    void listingsAndDeletionsGoPastAThousandKeys() {
        List<String> names =
                IntStream.range(0, 1050).mapToObj(i -> "many/" + (10_000 + i)).toList();
        new Overlap(4).forEach(names, name -> bucket.put(name, new byte[1]));
        Storage storage = storage(Lease.TERM);
        List<String> locations = names.stream().map(bucket::at).toList();

        assertThat(storage.list(bucket.at("many"))).map(FileEntry::location).isEqualTo(locations);
        storage.deleteAll(locations);
        assertThat(bucket.keys()).isEmpty();
        assertThat(relay.requests("deleteAll")).hasSize(2);
    }

    @Test
    void locationsThatCouldMeanAnotherObjectAreRefused() {
        for (String key : List.of("a//b", "a/../b", "/", "./a")) {
            assertThatThrownBy(() -> read(bucket.at(key)).head(1)).hasMessageContaining("two slashes in a row");
        }
    }
}
