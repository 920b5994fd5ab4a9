package dev.marquetry.internal.parquet.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.Zstd;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.Budget;
import dev.marquetry.internal.memory.ByteSink;
import dev.marquetry.internal.parquet.encoding.Pages;
import dev.marquetry.internal.parquet.footer.Codec;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;

class PageCompressorTest {
    @Test
    void gzipStaysCloseToItsDefaultLevelAsPagesChange() throws IOException {
        Random random = new Random(1);
        byte[] noise = new byte[2 << 20];
        random.nextBytes(noise);
        byte[] text = random.ints(200_000, 0, 500)
                .mapToObj(number -> "word " + number)
                .collect(Collectors.joining(" "))
                .getBytes(UTF_8);

        try (Codecs codecs = new Codecs();
                Arena arena = new Budget(1 << 26).open()) {
            PageCompressor compressor = new PageCompressor(codecs, CompressionSetting.of(Codec.GZIP), 1 << 24);
            for (byte[] bytes : new byte[][] {noise, text}) {
                ByteSink page = new ByteSink(arena);
                ByteSink out = new ByteSink(arena);
                page.write(bytes, 0, bytes.length);
                compressor.compress(page, out);

                assertThat(new GZIPInputStream(new ByteArrayInputStream(out.array(), 0, out.size())))
                        .hasBinaryContent(bytes);
                assertThat((double) out.size()).isLessThan(1.05 * gzipSize(bytes));
            }
        }
    }

    @Test
    void zstdTakesTheFastestLevelThatIsNearlyAsSmall() {
        Random random = new Random(1);
        byte[] digits = new byte[64 << 10];
        for (int i = 0; i < digits.length; i++) {
            digits[i] = (byte) random.nextInt(10);
        }
        byte[] words = words(random, digits.length);
        assertThat(Zstd.compress(digits, 1)).isNotEqualTo(Zstd.compress(digits, 3));
        assertThat((double) Zstd.compress(words, 1).length).isGreaterThan(1.03 * Zstd.compress(words, 3).length);

        try (Codecs codecs = new Codecs()) {
            PageCompressor sampled = new PageCompressor(codecs, CompressionSetting.of(Codec.ZSTD), 1 << 24);
            for (int page = 0; page < 50; page++) {
                assertThat(compress(sampled, digits)).isEqualTo(Zstd.compress(digits, 1));
            }
            assertThat(compress(sampled, words)).isEqualTo(Zstd.compress(words, 2));

            byte[] longer = words(random, 800_000);
            PageCompressor thorough = new PageCompressor(codecs, CompressionSetting.of(Codec.ZSTD), 1 << 24);
            assertThat(compress(thorough, longer)).isEqualTo(Zstd.compress(longer, 3));

            PageCompressor brief = new PageCompressor(codecs, CompressionSetting.of(Codec.ZSTD), digits.length);
            assertThat(compress(brief, digits)).isEqualTo(Zstd.compress(digits, 3));
            PageCompressor chosen = new PageCompressor(codecs, new CompressionSetting(Codec.ZSTD, 3), 1 << 24);
            assertThat(compress(chosen, digits)).isEqualTo(Zstd.compress(digits, 3));
        }
    }

    private static byte[] words(Random random, int length) {
        String text = random.ints(length / 3, 0, 2000)
                .mapToObj(number -> Integer.toString(number * 7919, 36))
                .collect(Collectors.joining());
        return Arrays.copyOf(text.getBytes(UTF_8), length);
    }

    private static byte[] compress(PageCompressor compressor, byte[] bytes) {
        ByteSink page = new ByteSink(Pages.arena());
        page.write(bytes, 0, bytes.length);
        return Pages.written(out -> compressor.compress(page, out));
    }

    private static int gzipSize(byte[] bytes) throws IOException {
        ByteArrayOutputStream stored = new ByteArrayOutputStream();
        try (GZIPOutputStream gzip = new GZIPOutputStream(stored)) {
            gzip.write(bytes);
        }
        return stored.size();
    }
}
