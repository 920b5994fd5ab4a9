package dev.marquetry.internal.source;

import dev.marquetry.internal.schema.Schema;
import java.util.List;

/** The rows that a job reads, under one schema and in a fixed order. */
public interface Source {
    Schema schema();

    /** The rows of all stripes, before any filter. */
    long rows();

    /** What a column weighs over all of {@link #rows}, as far as metadata tells. */
    ColumnWeight weight(int column);

    /**
     * Cuts the rows, in order, into stripes that can be read independently. A stripe gathers whole row groups up to
     * about {@code rows} rows. Larger row groups are stripes of their own, and are split only as far as is needed to
     * give each of {@code threads} threads two stripes, because a page on a boundary is decoded twice.
     */
    List<Stripe> stripes(int rows, int threads);

    /** The same, but a row group of {@code leastWhole} to {@code mostWhole} rows is one stripe, so that it can be copied. */
    default List<Stripe> stripes(int rows, int threads, long leastWhole, long mostWhole) {
        return stripes(rows, threads);
    }
}
