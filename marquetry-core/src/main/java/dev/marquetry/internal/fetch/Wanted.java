package dev.marquetry.internal.fetch;

import dev.marquetry.internal.parquet.footer.ChunkMetadata;
import dev.marquetry.internal.parquet.footer.Footer;
import dev.marquetry.internal.storage.InputFile;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** The parts of one column chunk that will be read, in order. */
public record Wanted(RemoteFile file, List<Span> spans) {
    /** The bytes from {@code start} up to, but not including, {@code end}. */
    public record Span(long start, long end) {}

    /** Every chunk of some row groups; none if the file is local. */
    public static List<Wanted> all(InputFile file, Footer footer, BitSet rowGroups) {
        List<Wanted> chunks = new ArrayList<>();
        if (file instanceof RemoteFile remote) {
            for (int rowGroup = rowGroups.nextSetBit(0); rowGroup >= 0; rowGroup = rowGroups.nextSetBit(rowGroup + 1)) {
                for (int column = 0; column < footer.schema().columns().size(); column++) {
                    ChunkMetadata chunk = footer.chunk(rowGroup, column);
                    Span whole = new Span(chunk.start(), chunk.start() + chunk.compressedSize());
                    chunks.add(new Wanted(remote, List.of(whole)));
                }
            }
        }
        return chunks;
    }

    long bytes() {
        long bytes = 0;
        for (Span span : spans) {
            bytes += span.end - span.start;
        }
        return bytes;
    }
}
