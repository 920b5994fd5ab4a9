package dev.marquetry;

import dev.marquetry.internal.parquet.codec.CompressionSetting;
import dev.marquetry.internal.parquet.footer.Codec;
import org.jspecify.annotations.Nullable;

/**
 * A codec for the output's pages, and its level. Unless a level is given, Zstandard takes 3 and gzip 6, or a lower
 * one on a column where a sample page shows that to cost under 3% in size.
 */
public final class Compression {
    /** Pages are stored as they are. */
    public static final Compression NONE = new Compression("none", CompressionSetting.of(Codec.UNCOMPRESSED));

    /** Quick, and known to every reader. */
    public static final Compression SNAPPY = new Compression("snappy", CompressionSetting.of(Codec.SNAPPY));

    /** Zstandard at its default level: smaller than Snappy, and somewhat slower. */
    public static final Compression ZSTD = new Compression("zstd", CompressionSetting.of(Codec.ZSTD));

    /** Gzip at its default level: slow, for readers that lack Zstandard. */
    public static final Compression GZIP = new Compression("gzip", CompressionSetting.of(Codec.GZIP));

    /** The format's {@code LZ4_RAW}. */
    public static final Compression LZ4 = new Compression("lz4", CompressionSetting.of(Codec.LZ4_RAW));

    private final String name;
    private final CompressionSetting setting;

    private Compression(String name, CompressionSetting setting) {
        this.name = name;
        this.setting = setting;
    }

    /** Zstandard at a level from -7 to 22. */
    public static Compression zstd(int level) {
        return ZSTD.atLevel(level);
    }

    /** Gzip at a level from 1 to 9. */
    public static Compression gzip(int level) {
        return GZIP.atLevel(level);
    }

    /** Reads {@code none}, {@code snappy}, {@code lz4}, {@code zstd[:level]} or {@code gzip[:level]}, in any case. */
    public static Compression parse(String text) {
        int colon = text.indexOf(':');
        String name = colon < 0 ? text : text.substring(0, colon);
        Compression codec = Words.choose(name, "codec", NONE, SNAPPY, ZSTD, GZIP, LZ4);
        try {
            return colon < 0 ? codec : codec.atLevel(Integer.parseInt(text.substring(colon + 1)));
        } catch (NumberFormatException e) {
            throw new UsageException("the level in '" + text + "' is not a number; write it like zstd:9");
        }
    }

    private Compression atLevel(int level) {
        if (setting.codec() != Codec.ZSTD && setting.codec() != Codec.GZIP) {
            throw new UsageException(name + " has no levels; only zstd and gzip have");
        }
        return new Compression(
                name + ":" + level,
                MarquetryException.translating(() -> new CompressionSetting(setting.codec(), level)));
    }

    CompressionSetting setting() {
        return setting;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Compression compression && setting.equals(compression.setting);
    }

    @Override
    public int hashCode() {
        return setting.hashCode();
    }

    /** The text that {@link #parse} reads. */
    @Override
    public String toString() {
        return name;
    }
}
