package dev.marquetry.internal.parquet.codec;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.ByteSink;
import dev.marquetry.internal.parquet.footer.Codec;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;
import org.brotli.dec.BrotliInputStream;
import org.xerial.snappy.SnappyError;

/** Compresses and decompresses the pages of one job; closing frees the native contexts it has used. Thread-safe. */
public final class Codecs implements AutoCloseable {
    private static final int STREAM_BUFFER = 8 << 10;

    private final ZstdCodec zstd = new ZstdCodec();
    private final GzipCodec gzip = new GzipCodec();

    /** The native memory that one compressing thread holds, whatever the size of its pages. */
    public static long nativeBytes(CompressionSetting setting) {
        return switch (setting.codec()) {
            case UNCOMPRESSED -> 0;
            case ZSTD -> ZstdCodec.nativeBytes(setting.level());
            default -> 320 << 10; // The largest of the rest is zlib's state, at 268 KiB.
        };
    }

    /** The most bytes that {@code compressedLength} bytes can yield, which is set by each format's longest copy. */
    public static long maxExpansion(Codec codec, int compressedLength) {
        long ratio = switch (codec) {
            case UNCOMPRESSED -> 1;
            case SNAPPY -> 22; // 64 bytes from 3
            case LZ4, LZ4_RAW -> 255; // 255 more bytes for each byte of a length
            case GZIP -> 1032; // 258 bytes from 2 bits
            case ZSTD -> 1 << 15; // a block of 128 KiB from 4 bytes
            case BROTLI -> 1 << 22; // a meta-block of 16 MiB from more than 4 bytes
            case LZO -> throw lzo();
        };
        return ratio * compressedLength;
    }

    /** Fills exactly {@code targetLength} bytes of the target and touches no others, or fails. */
    public void decompress(
            Codec codec, byte[] source, int offset, int length, byte[] target, int targetOffset, int targetLength) {
        boolean exact;
        try {
            // Writers leave an empty section without the codec's framing.
            exact = switch (length == 0 ? Codec.UNCOMPRESSED : codec) {
                case UNCOMPRESSED -> copy(source, offset, length, target, targetOffset, targetLength);
                case SNAPPY -> SnappyCodec.decompress(source, offset, length, target, targetOffset, targetLength);
                case ZSTD -> zstd.decompress(source, offset, length, target, targetOffset, targetLength);
                case LZ4_RAW -> Lz4Codec.decompress(source, offset, length, target, targetOffset, targetLength);
                case LZ4 -> Lz4Codec.decompressLegacy(source, offset, length, target, targetOffset, targetLength);
                case GZIP, BROTLI ->
                    drain(codec, new ByteArrayInputStream(source, offset, length), target, targetOffset, targetLength);
                case LZO -> throw lzo();
            };
        } catch (LinkageError | SnappyError e) {
            throw unloadable(codec, e);
        }
        if (!exact) {
            throw Failure.corrupt(
                    "a page's " + codec + " data does not yield the " + targetLength + " bytes that it declares");
        }
    }

    /** Whether {@link #stream} takes a codec. */
    public static boolean streams(Codec codec) {
        return codec != Codec.LZ4 && codec != Codec.LZ4_RAW && codec != Codec.LZO;
    }

    /** Decompresses a page bit by bit, for {@link #readFully}. The caller closes the stream. */
    public static InputStream stream(Codec codec, InputStream stored, Arena arena) {
        try {
            return switch (codec) {
                case SNAPPY -> new SnappyStream(stored, arena);
                case ZSTD -> ZstdCodec.stream(stored);
                case GZIP, BROTLI -> inflating(codec, stored);
                default -> stored;
            };
        } catch (IOException e) {
            throw damaged(e);
        } catch (LinkageError e) {
            throw unloadable(codec, e);
        }
    }

    public static void readFully(InputStream stream, byte[] target, int offset, int length) {
        try {
            if (stream.readNBytes(target, offset, length) < length) {
                throw new IOException("it ends early");
            }
        } catch (IOException | IndexOutOfBoundsException e) {
            throw damaged(e);
        } catch (LinkageError | SnappyError e) {
            throw unloadable(Codec.SNAPPY, e);
        }
    }

    /** Appends the compressed bytes to {@code out}. */
    public void compress(CompressionSetting setting, byte[] source, int offset, int length, ByteSink out) {
        compress(setting.codec(), setting.level(), source, offset, length, out);
    }

    void compress(Codec codec, int level, byte[] source, int offset, int length, ByteSink out) {
        try {
            switch (codec) {
                case SNAPPY -> SnappyCodec.compress(source, offset, length, out);
                case ZSTD -> zstd.compress(level, source, offset, length, out);
                case GZIP -> gzip.compress(level, source, offset, length, out);
                case LZ4_RAW -> Lz4Codec.compress(source, offset, length, out);
                default -> out.write(source, offset, length);
            }
        } catch (LinkageError | SnappyError e) {
            throw unloadable(codec, e);
        }
    }

    @Override
    public void close() {
        zstd.close();
        gzip.close();
    }

    private static boolean copy(
            byte[] source, int offset, int length, byte[] target, int targetOffset, int targetLength) {
        System.arraycopy(source, offset, target, targetOffset, Math.min(length, targetLength));
        return length == targetLength;
    }

    private static boolean drain(Codec codec, InputStream stored, byte[] target, int targetOffset, int targetLength) {
        try (InputStream in = inflating(codec, stored)) {
            return in.readNBytes(target, targetOffset, targetLength) == targetLength && in.read() < 0;
        } catch (IOException | RuntimeException e) { // The Brotli decoder meets some damage with index errors.
            return false;
        }
    }

    private static InputStream inflating(Codec codec, InputStream stored) throws IOException {
        return codec == Codec.GZIP ? new GZIPInputStream(stored, STREAM_BUFFER) : new BrotliInputStream(stored);
    }

    private static Failure damaged(Exception cause) {
        return Failure.corrupt("a large page cannot be decompressed: " + cause.getMessage());
    }

    private static Failure lzo() {
        return Failure.unsupported(
                "LZO compression is not supported; rewrite the file with another codec, using the tool that wrote it");
    }

    private static Failure unloadable(Codec codec, Error cause) {
        return Failure.storage(
                "the native " + codec + " library cannot be loaded from " + System.getProperty("java.io.tmpdir")
                        + "; set -Djava.io.tmpdir to a writable folder that is not mounted noexec",
                cause);
    }
}
