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

    private static final int[] CHEAPER_ZSTD = {1};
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
            level = cheapestLevel(page, out);
            untilTrial = (long) SAMPLES_PER_TRIAL * sampleLength(page);
        }
        untilTrial -= page.size();
        codecs.compress(setting.codec(), level, page.array(), 0, page.size(), out);
    }

    private int cheapestLevel(ByteSink page, ByteSink spare) {
        double acceptable = TOLERANCE * sampleSize(setting.level(), page, spare);
        for (int cheaper : cheaperLevels) {
            if (sampleSize(cheaper, page, spare) <= acceptable) {
                return cheaper;
            }
        }
        return setting.level();
    }

    private int sampleLength(ByteSink page) {
        return setting.codec() == Codec.GZIP ? Math.min(GZIP_SAMPLE_BYTES, page.size()) : page.size();
    }

    /** The sample is the page's end, as levels come first. */
    private int sampleSize(int trialLevel, ByteSink page, ByteSink spare) {
        int length = sampleLength(page);
        int start = spare.size();
        codecs.compress(setting.codec(), trialLevel, page.array(), page.size() - length, length, spare);
        int size = spare.size() - start;
        spare.truncate(start);
        return size;
    }
}
