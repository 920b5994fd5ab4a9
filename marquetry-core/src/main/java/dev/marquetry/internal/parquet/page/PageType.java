package dev.marquetry.internal.parquet.page;

/** What a page holds. */
public enum PageType {
    DATA,
    DATA_V2,
    DICTIONARY,
    /** An index page, or a type from a later version of the format: readers skip it. */
    OTHER
}
