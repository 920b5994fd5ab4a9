package dev.marquetry.internal.parquet.codec;

import dev.marquetry.internal.memory.ByteSink;
import dev.marquetry.internal.parquet.footer.Codec;

/**
 * Compresses a series of similar pages. On most numbers, gzip's default level takes four times as long as a cheaper one
 * and gains nothing, so there a sample picks the cheapest that is nearly as good. Any other setting is used as it is.
 */
public final class PageCompressor {
    /** Cheapest first. */
    private static final int[] CHEAPER_LEVELS = {GzipCodec.NO_MATCHING, 1, 4};

    private static final double TOLERANCE = 1.03;

    /** Longer than gzip's window, so that the sample shows what a longer search finds. */
    private static final int SAMPLE_BYTES = 40 << 10;

    private static final int LEAST_SAMPLE_BYTES = 8 << 10;

    /** A shorter series would not repay its trial. */
    private static final int LEAST_SERIES_BYTES = 256 << 10;

    /** A choice holds for this many bytes, as sorted values change along a chunk. */
    private static final int BYTES_PER_TRIAL = 2 << 20;

    private final Codecs codecs;
    private final CompressionSetting setting;
    private final boolean samples;
    private int level = GzipCodec.DEFAULT_LEVEL;
    private long untilTrial;

    /** A compressor for pages of about {@code bytes} in all. */
    public PageCompressor(Codecs codecs, CompressionSetting setting, long bytes) {
        this.codecs = codecs;
        this.setting = setting;
        this.samples = setting.codec() == Codec.GZIP && setting.level() == level && bytes >= LEAST_SERIES_BYTES;
    }

    /** Appends the compressed page to {@code out}. */
    public void compress(ByteSink page, ByteSink out) {
        if (!samples || page.size() < LEAST_SAMPLE_BYTES) {
            codecs.compress(setting, page.array(), 0, page.size(), out);
            return;
        }
        if (untilTrial <= 0) {
            level = cheapestLevel(page, out);
            untilTrial = BYTES_PER_TRIAL;
        }
        untilTrial -= page.size();
        codecs.gzip().compress(level, page.array(), 0, page.size(), out);
    }

    private int cheapestLevel(ByteSink page, ByteSink spare) {
        double acceptable = TOLERANCE * sampleSize(setting.level(), page, spare);
        for (int cheaper : CHEAPER_LEVELS) {
            if (sampleSize(cheaper, page, spare) <= acceptable) {
                return cheaper;
            }
        }
        return setting.level();
    }

    /** The sample is the page's end, as levels come first. */
    private int sampleSize(int trialLevel, ByteSink page, ByteSink spare) {
        int length = Math.min(SAMPLE_BYTES, page.size());
        int start = spare.size();
        codecs.gzip().compress(trialLevel, page.array(), page.size() - length, length, spare);
        int size = spare.size() - start;
        spare.truncate(start);
        return size;
    }
}
