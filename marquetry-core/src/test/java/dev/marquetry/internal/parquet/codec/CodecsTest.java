package dev.marquetry.internal.parquet.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.Zstd;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.memory.ByteSource;
import dev.marquetry.internal.parquet.encoding.Pages;
import dev.marquetry.internal.parquet.encoding.ReferencePage;
import dev.marquetry.internal.parquet.footer.Codec;
import dev.marquetry.internal.parquet.footer.Encoding;
import dev.marquetry.internal.schema.PhysicalType;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.zip.GZIPInputStream;
import net.jpountz.lz4.LZ4Factory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.EnumSource.Mode;
import org.xerial.snappy.Snappy;

class CodecsTest {
    private static final byte[] TEXT = ReferencePage.of(Encoding.PLAIN, PhysicalType.BYTE_ARRAY, 1000);
    private static final int MARGIN = 100;

    private final Codecs codecs = new Codecs();

    @AfterEach
    void close() {
        codecs.close();
    }

    @ParameterizedTest
    @EnumSource(names = "LZO", mode = Mode.EXCLUDE)
    void yieldsExactlyTheDeclaredBytesOrFails(Codec codec) {
        byte[] stored = StoredPages.of(codec, TEXT);
        assertCorrupt(codec, stored, TEXT.length - 1);
        assertCorrupt(codec, stored, TEXT.length + 1);
        assertCorrupt(codec, stored, 0);
        assertCorrupt(codec, Arrays.copyOf(stored, stored.length / 2), TEXT.length);
        assertCorrupt(codec, new byte[0], 1);
        assertThat(decompress(codec, new byte[0], 0)).isEmpty();
        assertThat(decompress(codec, stored, TEXT.length)).isEqualTo(TEXT);
    }

    @ParameterizedTest
    @EnumSource(names = {"GZIP", "ZSTD", "LZ4"})
    void readsSeveralFramesInOnePage(Codec codec) {
        byte[] tail = {1, 2, 3};
        byte[] stored = join(StoredPages.of(codec, TEXT), StoredPages.of(codec, tail));
        assertThat(decompress(codec, stored, TEXT.length + 3)).isEqualTo(join(TEXT, tail));
    }

    @Test
    void readsEveryLayoutOfTheDeprecatedLz4() {
        assertThat(decompress(Codec.LZ4, StoredPages.hadoopFrame(TEXT, 1000), TEXT.length))
                .isEqualTo(TEXT);
        assertThat(decompress(Codec.LZ4, StoredPages.of(Codec.LZ4_RAW, TEXT), TEXT.length))
                .isEqualTo(TEXT);
        assertThat(decompress(Codec.LZ4, Pages.hex("00000000"), 0)).isEmpty();
        // Arrow C++ frames a block even when it is empty.
        assertThat(decompress(Codec.LZ4, Pages.hex("00000000 00000001 00"), 0)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"UNCOMPRESSED, 0", "SNAPPY, 0", "LZ4_RAW, 0", "GZIP, 1", "GZIP, 6", "ZSTD, -7", "ZSTD, 3", "ZSTD, 22"})
    void writesWhatTheLibrariesRead(Codec codec, int level) throws IOException {
        byte[] noise = new byte[200_000];
        new Random(1).nextBytes(noise);
        for (byte[] raw : List.of(TEXT, new byte[0], noise, new byte[3 << 20])) {
            byte[] stored = compress(new CompressionSetting(codec, level), raw);
            assertThat(referenceDecompression(codec, stored, raw.length)).isEqualTo(raw);
            assertThat(decompress(codec, stored, raw.length)).isEqualTo(raw);
            assertThat(Codecs.maxExpansion(codec, stored.length)).isGreaterThanOrEqualTo(raw.length);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"GZIP", "ZSTD"})
    void aReusedContextTakesTheNewLevel(Codec codec) {
        byte[] fast = compress(new CompressionSetting(codec, 1), TEXT);
        assertThat(compress(new CompressionSetting(codec, 9), TEXT)).hasSizeLessThan(fast.length);
    }

    @Test
    void freesIdleContextsAndThoseThatComeBackLate() {
        List<String> freed = new ArrayList<>();
        ContextPool<String> pool = new ContextPool<>(freed::add);
        pool.give("idle");
        pool.give("busy");
        String busy = pool.poll();
        pool.close();
        assertThat(freed).containsExactly("idle");
        pool.give(busy);
        assertThat(freed).containsExactly("idle", "busy");
    }

    @Test
    void refusesByName() {
        assertThatThrownBy(() -> decompress(Codec.LZO, TEXT, 10)).hasMessageContaining("LZO compression is not");
        assertThatThrownBy(() -> CompressionSetting.of(Codec.BROTLI)).hasMessageContaining("BROTLI compression cannot");
        assertThatThrownBy(() -> new CompressionSetting(Codec.ZSTD, 23)).hasMessageContaining("from -7 to 22");
        assertThatThrownBy(() -> new CompressionSetting(Codec.GZIP, 10)).hasMessageContaining("from 1 to 9");
    }

    private void assertCorrupt(Codec codec, byte[] stored, int length) {
        assertThatThrownBy(() -> decompress(codec, stored, length))
                .isInstanceOfSatisfying(Failure.class, e -> assertThat(e.kind()).isEqualTo(Failure.Kind.CORRUPT));
    }

    /** Also checks that nothing around the target is written, whether or not the page is sound. */
    private byte[] decompress(Codec codec, byte[] stored, int length) {
        ByteSource source = Pages.source(stored);
        byte[] target = new byte[MARGIN + length + MARGIN];
        try {
            codecs.decompress(codec, source.array(), source.position(), stored.length, target, MARGIN, length);
        } finally {
            assertThat(target).startsWith(new byte[MARGIN]).endsWith(new byte[MARGIN]);
        }
        return Arrays.copyOfRange(target, MARGIN, MARGIN + length);
    }

    private byte[] compress(CompressionSetting setting, byte[] raw) {
        ByteSource source = Pages.source(raw);
        return Pages.written(out -> codecs.compress(setting, source.array(), source.position(), raw.length, out));
    }

    private static byte[] referenceDecompression(Codec codec, byte[] stored, int length) throws IOException {
        if (codec == Codec.GZIP) {
            try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(stored))) {
                return in.readAllBytes();
            }
        }
        return switch (codec) {
            case SNAPPY -> Snappy.uncompress(stored);
            case ZSTD -> Zstd.decompress(stored, length);
            case LZ4_RAW -> LZ4Factory.safeInstance().safeDecompressor().decompress(stored, length);
            default -> stored;
        };
    }

    private static byte[] join(byte[] first, byte[] second) {
        return ByteBuffer.allocate(first.length + second.length)
                .put(first)
                .put(second)
                .array();
    }
}
