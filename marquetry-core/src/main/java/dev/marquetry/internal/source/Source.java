package dev.marquetry.internal.source;

import java.util.List;

/** The rows that a job reads, under one schema and in a fixed order. */
public interface Source extends Estimate {
    /**
     * Cuts the rows, in order, into stripes that can be read independently. A stripe gathers whole row groups up to
     * about {@code rows} rows. Larger row groups are stripes of their own, and are split only as far as is needed to
     * give each of {@code threads} threads two stripes, because a page on a boundary is decoded twice. A part may be an
     * eighth longer than that share.
     */
    List<Stripe> stripes(int rows, int threads);

    /** The same, but a row group of {@code leastWhole} to {@code mostWhole} rows is one stripe, so that it can be copied. */
    default List<Stripe> stripes(int rows, int threads, long leastWhole, long mostWhole) {
        return stripes(rows, threads);
    }
}
