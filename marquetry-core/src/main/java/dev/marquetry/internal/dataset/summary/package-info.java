/** What is kept of footers: a few numbers for each file, and totals for each distinct schema. */
@NullMarked
package dev.marquetry.internal.dataset.summary;

import org.jspecify.annotations.NullMarked;
