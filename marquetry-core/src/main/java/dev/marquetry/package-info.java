/**
 * Rewrites Parquet data into the layout that makes it quick to query. Start at {@link dev.marquetry.Marquetry}.
 *
 * <ul>
 *   <li><b>Jobs:</b> a {@link dev.marquetry.Job} takes options such as {@link dev.marquetry.SortKey}, {@link
 *       dev.marquetry.Size} and {@link dev.marquetry.IfExists}, and gives a {@link dev.marquetry.Result}, a {@link
 *       dev.marquetry.DryRun}, a {@link dev.marquetry.Verdict} or an {@link dev.marquetry.Inspection}.
 *   <li><b>Reading rows:</b> a {@link dev.marquetry.Dataset} is scanned in parallel, or in order by a {@link
 *       dev.marquetry.BatchReader}.
 *   <li><b>Writing rows:</b> a {@link dev.marquetry.Sink}.
 *   <li><b>Data:</b> a {@link dev.marquetry.Batch} has a {@link dev.marquetry.Column} for each {@link
 *       dev.marquetry.Field} of its {@link dev.marquetry.Schema}, in the arrays of that field's {@link
 *       dev.marquetry.Type}.
 *   <li><b>Other modules</b> give a job a {@link dev.marquetry.Connector} for storage or a {@link dev.marquetry.Cluster}.
 *   <li><b>Faults</b> are all {@link dev.marquetry.MarquetryException}s.
 * </ul>
 *
 * <p>This package is the whole API; everything under {@code dev.marquetry.internal} may change in any release.
 */
@NullMarked
package dev.marquetry;

import org.jspecify.annotations.NullMarked;
