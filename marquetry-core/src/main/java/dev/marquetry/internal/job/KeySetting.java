package dev.marquetry.internal.job;

import java.util.List;

/** A sort key as typed: one column, or several that are clustered along a Hilbert curve. */
public record KeySetting(List<String> columns, boolean hilbert, boolean descending, boolean nullsFirst) {}
