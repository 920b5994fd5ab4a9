package dev.marquetry.internal.parquet.codec;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.parquet.footer.Codec;

/**
 * A codec that we write, and its level. Codecs without levels ignore it.
 *
 * @param adapts whether nobody asked for the level, so that a {@link PageCompressor} may take a lower one
 */
public record CompressionSetting(Codec codec, int level, boolean adapts) {
    public CompressionSetting {
        if (!writes(codec)) {
            throw Failure.usage(codec + " compression cannot be written; use none, snappy, zstd, gzip or lz4");
        }
        if (codec == Codec.ZSTD) {
            checkLevel("zstd", level, ZstdCodec.LOWEST_LEVEL, ZstdCodec.HIGHEST_LEVEL);
        } else if (codec == Codec.GZIP) {
            checkLevel("gzip", level, GzipCodec.LOWEST_LEVEL, GzipCodec.HIGHEST_LEVEL);
        }
    }

    /** Exactly this level. */
    public CompressionSetting(Codec codec, int level) {
        this(codec, level, false);
    }

    /** The codec at its default level. */
    public static CompressionSetting of(Codec codec) {
        int level = switch (codec) {
            case ZSTD -> ZstdCodec.DEFAULT_LEVEL;
            case GZIP -> GzipCodec.DEFAULT_LEVEL;
            default -> 0;
        };
        return new CompressionSetting(codec, level, true);
    }

    public static boolean writes(Codec codec) {
        return switch (codec) {
            case UNCOMPRESSED, SNAPPY, GZIP, ZSTD, LZ4_RAW -> true;
            case LZO, BROTLI, LZ4 -> false;
        };
    }

    private static void checkLevel(String name, int level, int lowest, int highest) {
        if (level < lowest || level > highest) {
            throw Failure.usage(name + " has no level " + level + "; use one from " + lowest + " to " + highest);
        }
    }
}
