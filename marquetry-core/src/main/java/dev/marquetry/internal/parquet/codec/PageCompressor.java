package dev.marquetry.internal.parquet.codec;

import dev.marquetry.internal.memory.ByteSink;
import dev.marquetry.internal.parquet.footer.Codec;

/**
 * Compresses a series of similar pages. On most numbers, the default level of gzip or zstd takes up to several times as
 * long as a cheaper one and gains nothing, so there a sample picks the cheapest that is nearly as good. A level
 * that was asked for is used as it is.
 */
public final class PageCompressor {
    /** Cheapest first. */
    private static final int[] CHEAPER_GZIP = {GzipCodec.NO_MATCHING, 1, 4};

    private static final int[] CHEAPER_ZSTD = {1, 2};
    private static final int[] NO_LEVELS = {};

    private static final double TOLERANCE = 1.03;

    /** Longer than gzip's window. Zstd searches by the length of its input, so its sample is a whole page. */
    private static final int GZIP_SAMPLE_BYTES = 40 << 10;

    private static final int LEAST_SAMPLE_BYTES = 8 << 10;

    /** A series of fewer samples would not repay its trial. */
    private static final int LEAST_SAMPLES = 6;

    /** A choice holds for this many times its sample, as sorted values change along a chunk. */
    private static final int SAMPLES_PER_TRIAL = 50;

    private final Codecs codecs;
    private final CompressionSetting setting;
    private final long bytes;
    private final int[] cheaperLevels;
    private int level;
    private long untilTrial;

    /** A compressor for pages of about {@code bytes} in all. */
    public PageCompressor(Codecs codecs, CompressionSetting setting, long bytes) {
        this.codecs = codecs;
        this.setting = setting;
        this.bytes = bytes;
        this.cheaperLevels = !setting.adapts()
                ? NO_LEVELS
                : switch (setting.codec()) {
                    case GZIP -> CHEAPER_GZIP;
                    case ZSTD -> CHEAPER_ZSTD;
                    default -> NO_LEVELS;
                };
    }

    /** Appends the compressed page to {@code out}. */
    public void compress(ByteSink page, ByteSink out) {
        if (cheaperLevels.length == 0
                || page.size() < LEAST_SAMPLE_BYTES
                || bytes < (long) LEAST_SAMPLES * sampleLength(page)) {
            codecs.compress(setting, page.array(), 0, page.size(), out);
            return;
        }
        if (untilTrial <= 0) {
            int start = out.size();
            level = cheapestLevel(page, out);
            untilTrial = (long) SAMPLES_PER_TRIAL * sampleLength(page);
            if (sampleLength(page) == page.size()) {
                untilTrial -= page.size();
                return;
            }
            out.truncate(start);
        }
        untilTrial -= page.size();
        codecs.compress(setting.codec(), level, page.array(), 0, page.size(), out);
    }

    /** Leaves the sample in {@code out}, compressed at the level that it returns. */
    private int cheapestLevel(ByteSink page, ByteSink out) {
        int start = out.size();
        int usual = compressSample(setting.level(), page, out);
        for (int cheaper : cheaperLevels) {
            int size = compressSample(cheaper, page, out);
            if (size <= TOLERANCE * usual) {
                System.arraycopy(out.array(), start + usual, out.array(), start, size);
                out.truncate(start + size);
                return cheaper;
            }
            out.truncate(start + usual);
        }
        return setting.level();
    }

    private int sampleLength(ByteSink page) {
        return setting.codec() == Codec.GZIP ? Math.min(GZIP_SAMPLE_BYTES, page.size()) : page.size();
    }

    /** Appends the sample and returns its size. It is the page's end, as levels come first. */
    private int compressSample(int trialLevel, ByteSink page, ByteSink out) {
        int length = sampleLength(page);
        int start = out.size();
        codecs.compress(setting.codec(), trialLevel, page.array(), page.size() - length, length, out);
        return out.size() - start;
    }
}
