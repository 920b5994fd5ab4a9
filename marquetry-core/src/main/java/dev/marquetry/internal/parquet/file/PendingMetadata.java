package dev.marquetry.internal.parquet.file;

import dev.marquetry.internal.memory.ByteSink;
import dev.marquetry.internal.storage.OutputFile;
import dev.marquetry.internal.tape.Tape;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** The page indexes and row groups of a file's footer, on tapes until the file ends. */
final class PendingMetadata implements AutoCloseable {
    /** This many small pieces become one, so that a million row groups are not a million tapes. */
    private static final int PIECES_TO_JOIN = 64;

    private static final int SMALL_BYTES = 16 * 1024;

    private final FileTemplate template;
    private final List<Piece> pieces = new ArrayList<>();
    private final long[] sectionBytes = new long[RowGroupMetadata.SECTIONS];
    private int smallAtEnd;

    PendingMetadata(FileTemplate template) {
        this.template = template;
    }

    long bytes(int section) {
        return sectionBytes[section];
    }

    void add(RowGroupMetadata metadata) {
        Piece piece = new Piece(template.tapes().create(), new int[RowGroupMetadata.SECTIONS + 1]);
        for (int section = 0; section < RowGroupMetadata.SECTIONS; section++) {
            piece.tape.append(metadata.section(section));
            piece.starts[section + 1] = (int) piece.tape.length();
            sectionBytes[section] += metadata.section(section).size();
        }
        piece.tape.seal(false);
        pieces.add(piece);
        smallAtEnd = piece.tape.length() < SMALL_BYTES ? smallAtEnd + 1 : 0;
        if (smallAtEnd == PIECES_TO_JOIN) {
            join(pieces.subList(pieces.size() - smallAtEnd, pieces.size()));
            smallAtEnd = 0;
        }
        template.keepWithinAllowance();
    }

    /** Reads a section piece by piece onto the end of {@code target}, calling {@code after} for each. */
    void read(int section, ByteSink target, Consumer<ByteSink> after) {
        for (Piece piece : pieces) {
            int length = piece.starts[section + 1] - piece.starts[section];
            piece.tape.read(piece.starts[section], target.reserve(length), target.size(), length);
            target.advance(length);
            after.accept(target);
        }
    }

    @Override
    public void close() {
        pieces.forEach(piece -> piece.tape.close());
        pieces.clear();
    }

    private void join(List<Piece> small) {
        Piece joined = new Piece(template.tapes().create(), new int[RowGroupMetadata.SECTIONS + 1]);
        for (int section = 0; section < RowGroupMetadata.SECTIONS; section++) {
            for (Piece piece : small) {
                piece.copy(section, joined.tape);
            }
            joined.starts[section + 1] = (int) joined.tape.length();
        }
        joined.tape.seal(false);
        small.forEach(piece -> piece.tape.close());
        small.clear();
        pieces.add(joined);
    }

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Piece(Tape tape, int[] starts) {
        void copy(int section, OutputFile target) {
            tape.copyTo(target, starts[section], (long) starts[section + 1] - starts[section]);
        }
    }
}
