package dev.marquetry.internal.dataset.scan;

import dev.marquetry.internal.dataset.union.Origin;
import dev.marquetry.internal.parquet.footer.Footer;
import dev.marquetry.internal.parquet.read.Chunk;
import dev.marquetry.internal.source.StripeReader;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows that an open stripe takes from one row group, with that row group's metadata at hand. */
public final class StoredRows {
    private final Scan scan;
    private final OpenPiece piece;
    private final RowRange range;

    StoredRows(Scan scan, OpenPiece piece, RowRange range) {
        this.scan = scan;
        this.piece = piece;
        this.range = range;
    }

    /** All rows of a stripe of a dataset, in order. Valid while it is open. */
    public static List<StoredRows> of(StripeReader stripe) {
        return ((OpenStripe) stripe).storedRows();
    }

    public DataFile file() {
        return piece.file();
    }

    public Footer footer() {
        return piece.footer();
    }

    public int rowGroup() {
        return range.rowGroup();
    }

    public long rows() {
        return range.rows();
    }

    public boolean startsRowGroup() {
        return range.first() == 0;
    }

    /** The chunk that holds just these rows of a stripe's column, exactly as they are given; null if there is none. */
    public @Nullable Chunk wholeChunk(int column) {
        return rows() == footer().rowCount(rowGroup())
                        && file().origin(scan.chosen(column)) instanceof Origin.Stored stored
                        && stored.levels() == null
                        && stored.widening() == null
                ? piece.chunk(rowGroup(), stored.column())
                : null;
    }
}
