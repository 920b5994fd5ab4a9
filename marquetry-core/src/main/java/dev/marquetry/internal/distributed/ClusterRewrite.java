package dev.marquetry.internal.distributed;

import dev.marquetry.internal.dataset.Dataset;
import dev.marquetry.internal.dataset.Portion;
import dev.marquetry.internal.engine.Engine;
import dev.marquetry.internal.engine.Plan;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.order.Key;
import dev.marquetry.internal.output.FinishedFile;
import dev.marquetry.internal.output.FolderDestination;
import dev.marquetry.internal.output.Written;
import dev.marquetry.internal.partition.Partitioner;
import dev.marquetry.internal.schedule.Scheduler;
import dev.marquetry.internal.schema.SortOrder;
import dev.marquetry.internal.storage.Overlap;
import dev.marquetry.internal.task.Division;
import dev.marquetry.internal.task.Tasks;
import dev.marquetry.internal.work.Meter;
import dev.marquetry.internal.work.Resources;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/**
 * The driver's part of a rewrite. It divides the work, shuffles only if rows must change tasks, and gives the files of
 * each task's one successful attempt their names, in the order of the tasks.
 */
public final class ClusterRewrite {
    /** With this many samples each, tasks differ by about a fifth; few tasks get more. */
    private static final int SAMPLES_PER_TASK = 32;

    private static final int LEAST_SAMPLES = 8192;
    private static final int SAMPLE_BYTES = 64 << 20;

    /** A task that writes to several partitions is longer in proportion, up to this; a retry repeats all of it. */
    private static final int MOST_FILES_PER_TASK = 16;

    private final Dataset dataset;
    private final Recipe recipe;
    private final Resources resources;
    private final Tasks tasks;
    private final Map<String, Long> limits = new LinkedHashMap<>();

    private ClusterRewrite(Dataset dataset, Recipe recipe, Resources resources) {
        this.dataset = dataset;
        this.recipe = recipe;
        this.resources = resources;
        this.tasks = new Tasks(resources);
    }

    /** {@code repartitions} says whether the partition keys are other than those of the input's folders. */
    public static Written run(
            Dataset dataset, Recipe recipe, boolean repartitions, FolderDestination destination, Resources resources) {
        ClusterRewrite rewrite = new ClusterRewrite(dataset, recipe, resources);
        List<WriteTask.Result> results = rewrite.write(repartitions);
        rewrite.adopt(results, destination);
        return rewrite.sum(results);
    }

    /** Has a job's cluster read the partition keys, so that the partitioner knows every partition. */
    public static void findPartitions(Dataset dataset, Partitioner partitioner, Resources resources) {
        Key number = Key.ascending(dataset.schema().columns().size(), SortOrder.SIGNED);
        Plan keys = new Plan(List.of(), List.of(partitioner), true, List.of(number), 0, 0, 0, 0, false);
        Tasks tasks = new Tasks(resources);
        Census.take(dataset.outline(), keys, Portion.of(dataset, tasks.scheduler()), Integer.MAX_VALUE, 0, tasks)
                .partitions()
                .keySet()
                .forEach(partitioner::numberOf);
    }

    private List<WriteTask.Result> write(boolean repartitions) {
        FileGroups files;
        try (Arena arena = resources.budget().open()) {
            files = FileGroups.of(dataset, recipe.partitioner(), arena);
        }
        int wanted = writers(dataset.rows(), 1);
        List<Portion> portions = Portion.of(files.groups(), wanted);
        boolean rowsStay = files.arePartitions()
                ? !sorts() || !Portion.divides(files.groups(), wanted)
                : !sorts() && !repartitions;
        if (rowsStay || portions.size() == 1) {
            return writeUnshuffled(portions);
        }
        resources.meter().begin(Meter.Phase.READ, dataset.rows());
        List<Portion> maps = Portion.of(dataset, tasks.scheduler());
        Census census = takeCensus(maps);
        // Where all partitions are large, a few long tasks can each write a good file to every one.
        int few = writers(dataset.rows(), census.partitions().size());
        boolean allLarge = few >= Math.min(wanted, tasks.scheduler().slots())
                && census.partitions().values().stream().allMatch(partition -> writers(partition.rows, 1) >= few);
        return !sorts() && allLarge
                ? writeUnshuffled(Portion.of(List.of(dataset.files()), few))
                : shuffle(maps, census);
    }

    private boolean sorts() {
        return recipe.plan().keys().size() > (recipe.plan().partitioned() ? 1 : 0);
    }

    /** The tasks that should write some rows, if each spreads them over some files. */
    private int writers(long rows, int files) {
        Scheduler scheduler = tasks.scheduler();
        double bytes = (double) dataset.decodedBytes() * rows / Math.max(1, dataset.rows());
        return Division.tasks(
                bytes / Math.max(1, Math.min(files, MOST_FILES_PER_TASK)), scheduler.taskBytes(), scheduler.slots());
    }

    /** Each task writes the rows that it reads. */
    private List<WriteTask.Result> writeUnshuffled(List<Portion> portions) {
        Recipe sent = recipe;
        resources.meter().begin(Meter.Phase.WRITE, dataset.rows());
        return tasks.map(
                "Write files",
                dataset.rows(),
                portions,
                (portion, attempt) -> WriteTask.ofPortion(sent, portion, attempt));
    }

    /** Also numbers the partitions, in the census's order. */
    private Census takeCensus(List<Portion> portions) {
        Plan plan = recipe.plan();
        long samples = Math.max(LEAST_SAMPLES, (long) SAMPLES_PER_TASK * writers(dataset.rows(), 1));
        int longestKey = (int) (SAMPLE_BYTES / samples / plan.keys().size()) + 1;
        Census census = Census.take(recipe.input(), plan, portions, dataset.rows() / samples + 1, longestKey, tasks);
        Partitioner partitioner = recipe.partitioner();
        if (partitioner != null) {
            census.partitions().keySet().forEach(partitioner::numberOf);
            partitioner.addOddities(census.oddities());
        }
        return census;
    }

    private List<WriteTask.Result> shuffle(List<Portion> portions, Census census) {
        List<Splitter> splitters;
        try (Arena arena = resources.budget().open()) {
            splitters = Splitter.choose(
                    census, writers(census.rows(), 1), recipe.plan(), recipe.keyShapes(dataset.schema()), arena);
        }
        int[] firstPartitions = new int[splitters.size() + 1];
        for (int i = 0; recipe.plan().partitioned() && i < splitters.size(); i++) {
            firstPartitions[i + 1] = splitters.get(i).partition();
        }
        limits.put("map_tasks", (long) portions.size());
        Recipe sent = recipe;
        ReceivedRows.Input input = ReceivedRows.Input.of(dataset);
        List<WriteTask.Result> results = tasks.shuffle(
                "Order rows and write files",
                IntStream.range(0, portions.size())
                        .mapToObj(i -> new MapTask.Input(i, portions.get(i)))
                        .toList(),
                (portion, attempt, outbox) -> MapTask.run(sent, splitters, portion, attempt, outbox),
                firstPartitions.length,
                (task, messages, attempt) -> WriteTask.ofSlices(sent, input, firstPartitions[task], messages, attempt),
                watcher(portions.size(), firstPartitions.length));
        long arrived = sum(results, written -> written.engine().rows());
        if (arrived != census.rows()) {
            throw new IllegalStateException(census.rows() + " rows went into the shuffle and " + arrived
                    + " came out, so nothing was committed");
        }
        return results;
    }

    private Scheduler.Watcher watcher(int maps, int reduces) {
        Scheduler.Watcher reading = tasks.advancing(dataset.rows(), 0, maps);
        Scheduler.Watcher writing = tasks.advancing(dataset.rows(), maps, reduces);
        AtomicBoolean writes = new AtomicBoolean();
        return finished -> {
            reading.finished(finished);
            if (finished >= maps && !writes.getAndSet(true)) {
                resources.meter().begin(Meter.Phase.WRITE, dataset.rows());
            }
            writing.finished(finished);
        };
    }

    private void adopt(List<WriteTask.Result> results, FolderDestination destination) {
        Partitioner partitioner = recipe.partitioner();
        Map<Integer, Integer> counts = new HashMap<>();
        List<Runnable> moves = new ArrayList<>();
        for (WriteTask.Result result : results) {
            if (partitioner != null) {
                partitioner.addOddities(result.oddities());
            }
            for (FinishedFile file : result.files()) {
                int partition = partitioner == null ? 0 : partitioner.numberOf(file.partitionPath());
                int number = counts.merge(partition, 1, Integer::sum) - 1;
                moves.add(() -> destination.adopt(partition, number, file));
            }
        }
        Overlap.at(resources.storage(), recipe.place().parent()).forEach(moves, move -> {
            resources.workers().checkStopped();
            move.run();
        });
    }

    /** The sums over the tasks; of the engine's limits, the least. */
    private Written sum(List<WriteTask.Result> results) {
        limits.put("write_tasks", (long) results.size());
        results.forEach(result ->
                result.written().engine().limits().forEach((name, value) -> limits.merge(name, value, Math::min)));
        return new Written(
                new Engine.Outcome(
                        sum(results, written -> written.engine().rows()),
                        sum(results, written -> written.engine().rowGroups()),
                        sum(results, written -> written.engine().rowGroupsCopied()),
                        sum(results, written -> written.engine().bytesAtEnd()),
                        limits),
                sum(results, Written::spilledBytes),
                sum(results, Written::filesOpened),
                sum(results, Written::forcedCloses));
    }

    private static long sum(List<WriteTask.Result> results, ToLongFunction<Written> count) {
        return results.stream().map(WriteTask.Result::written).mapToLong(count).sum();
    }
}
