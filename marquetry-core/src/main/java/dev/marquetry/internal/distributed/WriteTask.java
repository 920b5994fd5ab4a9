package dev.marquetry.internal.distributed;

import dev.marquetry.internal.column.Integers;
import dev.marquetry.internal.column.Shape;
import dev.marquetry.internal.column.Values;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.dataset.Dataset;
import dev.marquetry.internal.dataset.Portion;
import dev.marquetry.internal.engine.DerivedColumn;
import dev.marquetry.internal.engine.Engine;
import dev.marquetry.internal.engine.Plan;
import dev.marquetry.internal.format.FileFormat;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.order.Key;
import dev.marquetry.internal.output.AttemptFiles;
import dev.marquetry.internal.output.FileLimits;
import dev.marquetry.internal.output.FinishedFile;
import dev.marquetry.internal.output.OutputFiles;
import dev.marquetry.internal.output.Written;
import dev.marquetry.internal.parquet.file.FileTemplate;
import dev.marquetry.internal.partition.Partitioner;
import dev.marquetry.internal.schema.SortOrder;
import dev.marquetry.internal.source.Source;
import dev.marquetry.internal.task.Attempt;
import dev.marquetry.internal.work.Resources;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;

/** A task that writes files with the ordinary engine: from a portion of the input, or from shuffled slices. */
final class WriteTask {
    private WriteTask() {}

    /**
     * What an attempt leaves for the driver.
     *
     * @param files in row order within each partition
     * @param oddities as {@link Partitioner#oddities}
     */
    record Result(List<FinishedFile> files, Written written, BitSet oddities) {}

    static Result ofPortion(Recipe recipe, Portion portion, Attempt attempt) {
        return attempt.run(resources -> {
            Dataset source = recipe.input().open(portion, resources);
            Result result = write(recipe, source, recipe.plan(), 0, attempt, resources);
            attempt.site().tally().read(source.rows(), source.storedBytes());
            return result;
        });
    }

    /** {@code firstPartition} is the least number that the slices can hold. */
    static Result ofSlices(
            Recipe recipe, ReceivedRows.Input input, int firstPartition, Iterator<byte[]> messages, Attempt attempt) {
        Plan plan = recipe.plan();
        SliceFormat format = new SliceFormat(recipe.shuffledColumns());
        ReceivedRows source = new ReceivedRows(
                format,
                ReceivedRows.receive(messages, format, attempt.tapes()),
                input,
                plan.derived().size());
        List<Key> keys = new ArrayList<>(plan.keys());
        List<DerivedColumn> derived = new ArrayList<>();
        if (plan.partitioned()) {
            derived.add(new OwnNumbers(keys.get(0).column(), firstPartition));
            keys.set(0, Key.ascending(source.schema().columns().size(), SortOrder.SIGNED));
        }
        Plan own = new Plan(
                plan.outputs(),
                derived,
                plan.partitioned(),
                keys,
                plan.rowGroupRows(),
                plan.rowGroupBytes(),
                plan.maxFileRows(),
                plan.maxFileBytes(),
                false);
        return attempt.run(resources -> write(recipe, source, own, firstPartition, attempt, resources));
    }

    private static Result write(
            Recipe recipe, Source source, Plan plan, int firstPartition, Attempt attempt, Resources resources) {
        try (AttemptFiles destination = new AttemptFiles(
                        resources.storage(),
                        recipe.place(),
                        partition -> recipe.path(firstPartition + partition),
                        recipe.maxOpenFiles());
                FileFormat format = new FileTemplate(
                        recipe.schema(),
                        recipe.footerKeys(),
                        recipe.order(),
                        FileTemplate.allowanceBeside(resources.budget()),
                        attempt.site()::createScratch)) {
            OutputFiles sink = new OutputFiles(
                    format, new FileLimits(plan.maxFileRows(), plan.maxFileBytes()), destination, resources.workers());
            Engine.Outcome outcome = Engine.run(source, plan, sink, attempt.tapes(), resources);
            sink.finish(false);
            List<FinishedFile> files = destination.keep();
            attempt.site()
                    .tally()
                    .wrote(
                            outcome.rows(),
                            files.stream().mapToLong(FinishedFile::bytes).sum());
            Partitioner partitioner = recipe.partitioner();
            return new Result(
                    files,
                    new Written(
                            outcome,
                            attempt.tapes().spilledBytes(),
                            destination.filesOpened(),
                            destination.forcedCloses()),
                    partitioner == null ? new BitSet() : partitioner.oddities());
        }
    }

    /** Numbers a task's partitions from 0, since the engine keeps counts for every number up to the highest. */
    private record OwnNumbers(int column, int first) implements DerivedColumn {
        @Override
        public List<Integer> inputs() {
            return List.of(column);
        }

        @Override
        public Shape shape() {
            return Shape.NUMBER;
        }

        @Override
        public Vector compute(List<Vector> inputs, int rows, Arena arena) {
            Integers own = new Integers(rows, arena);
            long[] batch = arena.longs(Values.BATCH);
            for (int from = 0; from < rows; from += Values.BATCH) {
                int count = Math.min(Values.BATCH, rows - from);
                inputs.get(0).integers().read(from, count, batch);
                for (int i = 0; i < count; i++) {
                    batch[i] -= first;
                }
                own.append(batch, count);
            }
            return Vector.of(own, arena);
        }
    }
}
