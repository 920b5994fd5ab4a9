package dev.marquetry.internal.parquet.footer;

import dev.marquetry.internal.schema.SortOrder;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Objects;

/** A footer's {@code created_by}, and the faults that the writer it names is known for. */
public final class WriterVersion {
    private static final String JAVA = "parquet-mr";

    /** The library before it moved into Arrow; it has been {@code parquet-cpp-arrow} since. */
    private static final String CPP = "parquet-cpp";

    private static final String MARKER = " version ";
    private static final int MAX_PART = 1_000_000;

    private final String text;
    private final String application;

    /** Major, minor and patch, all zero if unstated, then -1 for a pre-release. */
    private final int[] version = new int[4];

    /** Parses {@code <application> version <x.y.z> (build <hash>)}, as much of it as there is. */
    WriterVersion(String text) {
        int marker = text.indexOf(MARKER);
        this.text = text;
        this.application = (marker < 0 ? text : text.substring(0, marker)).strip();
        int part = 0;
        for (int i = marker < 0 ? text.length() : marker + MARKER.length(); i < text.length(); i++) {
            char next = text.charAt(i);
            if (next >= '0' && next <= '9') {
                version[part] = Math.min(version[part] * 10 + next - '0', MAX_PART);
            } else if (next == '.' && part < 2) {
                part++;
            } else {
                version[3] = next == ' ' ? 0 : -1;
                break;
            }
        }
    }

    /** What we write, from the version that Maven built. */
    public static WriterVersion ours() {
        return Ours.VERSION;
    }

    /** The whole string, or an empty one if the footer has none. */
    public String text() {
        return text;
    }

    /** Whether a chunk may run past its declared size by the length of its dictionary page's header. */
    public boolean omitsDictionaryHeaderFromChunkSize() {
        return isBefore(JAVA, 1, 2, 9);
    }

    /** Whether v2 pages are compressed even when they say that they are not (ARROW-10353). */
    public boolean mislabelsCompressedV2Pages() {
        return application.equals(CPP);
    }

    /** Whether a DELTA_BYTE_ARRAY page may start with a prefix of the previous page's last value (PARQUET-246). */
    public boolean carriesDeltaPrefixAcrossPages() {
        return isBefore(JAVA, 1, 8, 0) || !text.contains(MARKER);
    }

    /** Whether this writer's bounds for such values may be wrong, even under a declared column order. */
    boolean miscomputesBounds(SortOrder order) {
        if (order.isFloatingPoint()) {
            return isBefore(CPP, 1, 4, 0);
        }
        if (order == SortOrder.DECIMAL && application.equals(CPP)) {
            return true; // PARQUET-1655
        }
        return order != SortOrder.SIGNED && (isBefore(JAVA, 1, 10, 0) || isBefore(CPP, 1, 3, 0));
    }

    /**
     * Whether the bounds and the null count of bytes may leave values out, as they did for Arrow's dictionary arrays
     * (ARROW-12513, GH-15042, GH-34106).
     */
    boolean overlooksBytes() {
        return application.equals(CPP) || isBefore(CPP + "-arrow", 12, 0, 0);
    }

    @Override
    public String toString() {
        return text;
    }

    private boolean isBefore(String name, int major, int minor, int patch) {
        return application.equals(name) && Arrays.compare(version, new int[] {major, minor, patch, 0}) < 0;
    }

    /** Loaded only by jobs that write. */
    private static final class Ours {
        static final WriterVersion VERSION = load();

        private static WriterVersion load() {
            try (InputStream in = Objects.requireNonNull(WriterVersion.class.getResourceAsStream("created-by.txt"))) {
                return new WriterVersion(new String(in.readAllBytes(), StandardCharsets.UTF_8).strip());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
