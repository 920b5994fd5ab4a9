package dev.marquetry.internal.dataset.scan;

import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.Budget;
import dev.marquetry.internal.parquet.footer.Footer;
import dev.marquetry.internal.parquet.footer.SchemaCache;
import dev.marquetry.internal.storage.InputFile;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Lends footers to stripes. The stripes of one file share its footer while any of them is open. Between them it is kept
 * only until the file's last stripe has had it, and only for one file, since stripes are read in order. Thread-safe.
 */
final class SharedFooters {
    private final Budget budget;
    private final SchemaCache schemas;
    private final IdentityHashMap<DataFile, Loan> loans = new IdentityHashMap<>();
    private @Nullable Loan idle;

    SharedFooters(Budget budget, SchemaCache schemas) {
        this.schemas = schemas;
        this.budget = budget;
    }

    /** Every loan is given back with {@link #giveBack}. */
    synchronized Loan borrow(Piece piece) {
        Loan loan = loans.get(piece.file());
        if (loan == null) {
            loan = new Loan(piece.file());
            loans.put(piece.file(), loan);
        } else if (loan.equals(idle)) {
            idle = null;
        }
        loan.borrowers++;
        loan.reachedEnd |= piece.end() == piece.file().endRow();
        return loan;
    }

    synchronized void giveBack(Loan loan) {
        if (--loan.borrowers > 0) {
            return;
        }
        Loan unwanted = loan;
        if (!loan.reachedEnd) {
            unwanted = idle;
            idle = loan;
        }
        if (unwanted != null) {
            loans.remove(unwanted.file);
            unwanted.arena.close();
        }
    }

    /** One file's footer, read by the first borrower that needs it while the others wait. */
    final class Loan {
        private final DataFile file;
        private final Arena arena = budget.open();
        private int borrowers;
        private boolean reachedEnd;
        private @Nullable Footer footer;
        private long[] starts = {};

        private Loan(DataFile file) {
            this.file = file;
        }

        synchronized Footer footer(InputFile input) {
            if (footer == null) {
                arena.close(); // What a borrower that ran out of memory left.
                Footer read = Footer.read(input, arena, schemas);
                starts = arena.longs(read.rowGroupCount() + 1L);
                starts[0] = 0;
                for (int rowGroup = 0; rowGroup < read.rowGroupCount(); rowGroup++) {
                    starts[rowGroup + 1] = starts[rowGroup] + read.rowCount(rowGroup);
                }
                footer = read;
            }
            return footer;
        }

        /** The first row of each row group, and then the file's rows. Valid once the footer is read. */
        synchronized long[] starts() {
            return starts;
        }
    }
}
