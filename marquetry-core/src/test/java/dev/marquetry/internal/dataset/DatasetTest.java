package dev.marquetry.internal.dataset;

import static dev.marquetry.internal.dataset.Samples.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.marquetry.Marquetry;
import dev.marquetry.SortKey;
import dev.marquetry.internal.dataset.summary.FileSummary;
import dev.marquetry.internal.dataset.summary.Summariser;
import dev.marquetry.internal.dataset.summary.Summary;
import dev.marquetry.internal.parquet.footer.Codec;
import dev.marquetry.internal.parquet.footer.Encoding;
import dev.marquetry.internal.parquet.footer.SchemaCache;
import dev.marquetry.internal.parquet.footer.SortingColumn;
import dev.marquetry.internal.source.Stripe;
import dev.marquetry.internal.source.StripeReader;
import dev.marquetry.internal.storage.FileEntry;
import dev.marquetry.internal.storage.InputFile;
import dev.marquetry.internal.storage.LocalStorage;
import dev.marquetry.internal.storage.Storage;
import dev.marquetry.internal.work.Resources;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.lang.reflect.Proxy;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DatasetTest {
    @TempDir
    Path folder;

    private final AtomicInteger openFiles = new AtomicInteger();
    private final AtomicInteger mostOpenFiles = new AtomicInteger();
    private final AtomicInteger tailReads = new AtomicInteger();

    /** Local storage that counts open files, and reads that reach a file's end. */
    private Storage counting() {
        Storage local = new LocalStorage();
        return (Storage) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Storage.class}, (proxy, method, arguments) -> {
                    Object result = method.invoke(local, arguments);
                    return result instanceof InputFile file ? counted(file) : result;
                });
    }

    private InputFile counted(InputFile file) {
        mostOpenFiles.accumulateAndGet(openFiles.incrementAndGet(), Math::max);
        return new InputFile() {
            @Override
            public long length() {
                return file.length();
            }

            @Override
            public void read(long position, byte[] target, int offset, int length) {
                tailReads.addAndGet(position + length == file.length() ? 1 : 0);
                file.read(position, target, offset, length);
            }

            @Override
            public void close() {
                openFiles.decrementAndGet();
                file.close();
            }
        };
    }

    private Dataset open(Resources resources) {
        return Dataset.open(DatasetRequest.of(List.of(folder.toString())), resources);
    }

    private void link(String file, int copies) throws IOException {
        for (int i = 1; i < copies; i++) {
            Files.createLink(folder.resolve("copy-" + i + ".parquet"), Path.of(file));
        }
    }

    @Test
    void stripesFollowRowGroupsAndShareOneFooter() throws SQLException {
        Samples.duckDb(
                "COPY (SELECT i x FROM range(204800) t(i)) TO '" + folder + "/a.parquet' (ROW_GROUP_SIZE 10240)");
        Samples.Contents contents = Samples.with(counting(), 64 << 20, 1, resources -> {
            Dataset dataset = open(resources);
            assertThat(dataset.stripes(80_000, 1)).extracting(Stripe::rows).containsExactly(81920L, 81920L, 40960L);
            tailReads.set(0);
            return read(dataset, 40_000, resources);
        });
        assertThat(contents.column("x"))
                .isEqualTo(
                        IntStream.range(0, 204800).mapToObj(Integer::toString).toList());
        assertThat(tailReads).hasValue(1);
        assertThat(openFiles).hasValue(0);
    }

    @Test
    void oneLargeRowGroupIsSplitForTheThreads() throws SQLException {
        Samples.duckDb("COPY (SELECT [i, -i] l FROM range(10001) t(i)) TO '" + folder + "/a.parquet'");
        Samples.Contents contents = read(folder);
        assertThat(contents.dataset().stripes(1000, 2))
                .extracting(Stripe::rows)
                .containsExactly(2500L, 2500L, 2500L, 2501L);
        int present = contents.dataset().schema().column(0).maxDefinition();
        assertThat(contents.column("l.list.element"))
                .isEqualTo(IntStream.range(0, 10001)
                        .boxed()
                        .flatMap(i -> List.of("0:" + present + ":" + i, "1:" + present + ":" + -i).stream())
                        .toList());
    }

    @Test
    void nearlyEqualRowGroupsAreSplitAlike() throws SQLException {
        Samples.duckDb("COPY (SELECT i FROM range(4200) t(i)) TO '" + folder + "/a.parquet'");
        Samples.duckDb("COPY (SELECT i FROM range(3800) t(i)) TO '" + folder + "/b.parquet'");
        assertThat(read(folder).dataset().stripes(1000, 2))
                .extracting(Stripe::rows)
                .containsExactly(2100L, 2100L, 1900L, 1900L);
    }

    @Test
    void smallFilesAreGatheredAndClosedAtOnce() throws IOException {
        link(Samples.number(folder.resolve("a.parquet"), 7), 300);
        Samples.write(folder.resolve("b.parquet"), "required int32 x;");
        Samples.Contents contents =
                Samples.with(counting(), 64 << 20, 1, resources -> read(open(resources), 1000, resources));
        assertThat(contents.dataset().stripes(1000, 2)).hasSize(1);
        assertThat(contents.column("x")).hasSize(300).containsOnly("7");
        assertThat(mostOpenFiles).hasValue(1);
        assertThat(contents.dataset()
                        .only(contents.dataset().files().subList(0, 31))
                        .weight(0)
                        .entries())
                .isEqualTo(30);
    }

    @Test
    void theStripesOfManyThreadsKeepFewFilesOpen() throws IOException {
        link(Samples.write(folder.resolve("a.parquet"), "required binary x;", Map.of("x", "x".repeat(1_100_000))), 300);
        Samples.with(counting(), 1L << 30, 1, resources -> {
            List<StripeReader> readers = open(resources).stripes(1000, 64).stream()
                    .limit(64)
                    .map(stripe -> stripe.open(resources.budget().open()))
                    .toList();
            readers.forEach(StripeReader::close);
            return readers;
        });
        assertThat(mostOpenFiles.get()).isBetween(64, 128);
    }

    @Test
    void wideFootersAreHeldOnlyWhileTheirFilesAreRead() throws IOException, SQLException {
        String columns = IntStream.range(0, 2000).mapToObj(i -> i + " c" + i).collect(Collectors.joining(","));
        Samples.duckDb("COPY (SELECT " + columns + ") TO '" + folder + "/a.parquet'");
        link(folder + "/a.parquet", 260);
        DatasetRequest request = new DatasetRequest(List.of(folder.toString()), List.of("c1999", "c7"), null, null);
        // The footers together take several times the budget.
        Samples.Contents contents = Samples.with(
                new LocalStorage(), 4 << 20, 8, resources -> read(Dataset.open(request, resources), 1000, resources));
        assertThat(contents.column("c1999")).hasSize(260).containsOnly("1999");
    }

    @Test
    void summariesShareSchemasMergeAndSerialise() throws IOException, ClassNotFoundException {
        link(Samples.number(folder.resolve("a.parquet"), 1), 1000);
        Samples.write(folder.resolve("z.parquet"), "required binary y;", Map.of("y", "a"), Map.of("y", "b"));
        List<FileEntry> files = new LocalStorage().list(folder.toString());
        Function<List<FileEntry>, Summary> summarise = part -> Samples.with(
                new LocalStorage(), 64 << 20, 2, resources -> Summariser.summarise(part, new SchemaCache(), resources));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(summarise.apply(files.subList(0, 990)));
        }
        Summary sent = (Summary) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();

        Summary merged =
                sent.merge(summarise.apply(List.of(files.get(1000))).merge(summarise.apply(files.subList(990, 1000))));

        assertThat(bytes.size()).isLessThan(60 * 1000);
        assertThat(merged.schemas())
                .extracting(schema -> schema.column(0).entries())
                .containsExactly(1000L, 2L);
        assertThat(merged.files().subList(989, 992))
                .extracting(FileSummary::schema)
                .containsExactly(0, 1, 0);
    }

    @Test
    void historyAndWeights() throws SQLException {
        List<Map<?, ?>> rows = IntStream.range(0, 5000)
                .<Map<?, ?>>mapToObj(i -> Map.of("flag", "value " + i % 3, "x", i))
                .toList();
        String fields = "required binary flag; required int32 x;";
        Samples.write(
                folder.resolve("a.parquet"),
                fields,
                builder -> builder.withCompressionCodec(CompressionCodecName.SNAPPY),
                rows);
        Samples.write(
                folder.resolve("b.parquet"),
                fields,
                builder -> builder.withBloomFilterEnabled("x", true),
                rows.subList(0, 100));
        Dataset dataset = read(folder).dataset();
        assertThat(dataset.history(0).encodings()).contains(Encoding.PLAIN_DICTIONARY);
        assertThat(dataset.history(0).bloomFilter()).isFalse();
        assertThat(dataset.history(1).bloomFilter()).isTrue();
        assertThat(dataset.history(1).codec()).isEqualTo(Codec.SNAPPY);
        assertThat(dataset.weight(0).decodedBytes()).isEqualTo(2 * 5100);
        assertThat(dataset.weight(1).decodedBytes()).isEqualTo(4 * 5100);

        String big = folder + "/big.parquet";
        Samples.duckDb("COPY (SELECT repeat('x', 30000) || i % 100 s FROM range(2000) t(i)) TO '" + big
                + "' (STRING_DICTIONARY_PAGE_SIZE_LIMIT 10000000)");
        Dataset large = Samples.with(
                new LocalStorage(), 64 << 20, 1, resources -> Dataset.open(DatasetRequest.of(List.of(big)), resources));
        assertThat(large.bytes()).isLessThan(1_000_000);
        assertThat(large.weight(0).decodedBytes()).isBetween(60_000_000L, 61_000_000L);
    }

    @Test
    void theDeclaredOrderIsWhatAllRowGroupsShare() {
        String all = Samples.write(
                folder.resolve("in.parquet"),
                "required int32 a; required int32 b; required int32 c;",
                Map.of("a", 1, "b", 2, "c", 3));
        String first = sorted(all, "first", "c", "a", "b");
        String second = sorted(all, "second", "c", "a");
        SortingColumn leading = new SortingColumn(2, false, false);
        assertThat(read(first, second).dataset().declaredOrder())
                .containsExactly(leading, new SortingColumn(0, false, false));
        assertThat(read(new DatasetRequest(List.of(first), List.of("b", "c"), null, null))
                        .dataset()
                        .declaredOrder())
                .containsExactly(new SortingColumn(1, false, false));
        assertThat(read(first, all).dataset().declaredOrder()).isEmpty();
    }

    private String sorted(String input, String name, String... keys) {
        Path output = folder.resolve(name + ".parquet");
        Marquetry.read(Path.of(input))
                .sortBy(Arrays.stream(keys).map(SortKey::ascending).toArray(SortKey[]::new))
                .writeTo(output);
        return output.toString();
    }

    @Test
    void damageIsPlacedByFileRowGroupAndColumn() throws IOException {
        Path file = Path.of(
                Samples.write(folder.resolve("a.parquet"), "required binary s;", Map.of("s", "the only value")));
        byte[] bytes = Files.readAllBytes(file);
        bytes[new String(bytes, StandardCharsets.ISO_8859_1).indexOf("only")]++;
        Files.write(file, bytes);
        assertThatThrownBy(() -> read(file))
                .hasMessageStartingWith(file + ", row group 0, column s: the page at byte 4");
    }

    @Test
    void fileValuesThatPointIntoTheirOwnFileAreRefused() throws IOException {
        Map<?, ?> remote = Map.of("f", Map.of("uri", "a", "offset", 1L), "x", 1);
        Map<?, ?> whole = Map.of("f", Map.of("uri", "a"), "x", 1);
        Map<?, ?> own = Map.of("f", Map.of("offset", 1L), "x", 1);
        assertThat(read(withFileColumn("fine", remote, whole, Map.of("x", 1)))
                        .dataset()
                        .rows())
                .isEqualTo(3);
        for (String file : List.of(withFileColumn("counts", remote, own), withFileColumn("values", whole, own))) {
            assertThatThrownBy(() -> read(file)).hasMessageStartingWith(file + ", column f: a FILE value points");
            assertThat(read(new DatasetRequest(List.of(file), List.of("!f"), null, null))
                            .column("x"))
                    .hasSize(2);
        }
    }

    /** parquet-java does not know FILE, so a VARIANT's union member, 16, is changed to 19 in the footer. */
    private String withFileColumn(String name, Map<?, ?>... rows) throws IOException {
        Path file = Path.of(Samples.write(
                folder.resolve(name + ".parquet"),
                "optional group f (VARIANT(1)) { optional binary uri; optional int64 offset; } required int32 x;",
                rows));
        byte[] bytes = Files.readAllBytes(file);
        bytes[new String(bytes, StandardCharsets.ISO_8859_1).lastIndexOf("\014\040\023\001") + 1] = 2 * 19;
        return Files.write(file, bytes).toString();
    }
}
