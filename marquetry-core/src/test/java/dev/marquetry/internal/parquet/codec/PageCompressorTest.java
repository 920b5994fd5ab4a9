package dev.marquetry.internal.parquet.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.Budget;
import dev.marquetry.internal.memory.ByteSink;
import dev.marquetry.internal.parquet.footer.Codec;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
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

    private static int gzipSize(byte[] bytes) throws IOException {
        ByteArrayOutputStream stored = new ByteArrayOutputStream();
        try (GZIPOutputStream gzip = new GZIPOutputStream(stored)) {
            gzip.write(bytes);
        }
        return stored.size();
    }
}
