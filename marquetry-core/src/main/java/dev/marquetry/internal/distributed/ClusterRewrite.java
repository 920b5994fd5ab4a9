package dev.marquetry.internal.distributed;

import dev.marquetry.internal.dataset.Dataset;
import dev.marquetry.internal.dataset.FolderKey;
import dev.marquetry.internal.dataset.Portion;
import dev.marquetry.internal.dataset.scan.DataFile;
import dev.marquetry.internal.engine.Engine;
import dev.marquetry.internal.engine.Plan;
import dev.marquetry.internal.layout.HiveNames;
import dev.marquetry.internal.logical.Scalar;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.order.Key;
import dev.marquetry.internal.output.FinishedFile;
import dev.marquetry.internal.output.FolderDestination;
import dev.marquetry.internal.output.Written;
import dev.marquetry.internal.partition.Partitioner;
import dev.marquetry.internal.remote.Division;
import dev.marquetry.internal.remote.Tasks;
import dev.marquetry.internal.schedule.Scheduler;
import dev.marquetry.internal.schema.SortOrder;
import dev.marquetry.internal.work.Meter;
import dev.marquetry.internal.work.Resources;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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

    private final Dataset dataset;
    private final Recipe recipe;
    private final Resources resources;
    private final Tasks tasks;

    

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
        Map<String, Long> limits = new LinkedHashMap<>();
        List<WriteTask.Result> results = rewrite.write(repartitions, limits);
        rewrite.adopt(results, destination);
        return sum(results, limits);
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

    private List<WriteTask.Result> write(boolean repartitions, Map<String, Long> limits) {
        Plan plan = recipe.plan();
        boolean byFolder = plan.partitioned() && !repartitions && foldersDecide();
        List<Portion> portions = Portion.of(byFolder ? filesByFolder() : List.of(dataset.files()), writers(1));
        boolean sorts = plan.keys().size() > (plan.partitioned() ? 1 : 0);
        boolean rowsMove = (plan.partitioned() && repartitions) || (sorts && (!byFolder || dividesFolder(portions)));
        if (portions.size() > 1 && rowsMove) {
            return shuffle(limits);
        }
        Recipe sent = recipe;
        resources.meter().begin(Meter.Phase.WRITE, dataset.rows());
        return tasks.map(
                "Write files",
                dataset.rows(),
                portions,
                (portion, attempt) -> WriteTask.ofPortion(sent, portion, attempt));
    }

    /** The tasks that should write some share of the input. */
    private int writers(double share) {
        Scheduler scheduler = tasks.scheduler();
        return Division.tasks(share * dataset.decodedBytes(), scheduler.taskBytes(), scheduler.slots());
    }

    /** Where files hold a key too, their values count, and need not agree with their folder. */
    private boolean foldersDecide() {
        return !dataset.folderKeys().isEmpty()
                && dataset.folderKeys().stream().noneMatch(FolderKey::kept)
                && dataset.files().stream()
                        .allMatch(file -> HiveNames.parsePath(file.partitionPath())
                                        .size()
                                == dataset.folderKeys().size());
    }

    private List<List<DataFile>> filesByFolder() {
        Map<String, List<DataFile>> folders = new LinkedHashMap<>();
        for (DataFile file : dataset.files()) {
            folders.computeIfAbsent(HiveNames.identity(file.partitionPath()), path -> new ArrayList<>())
                    .add(file);
        }
        return new ArrayList<>(folders.values());
    }

    private static boolean dividesFolder(List<Portion> portions) {
        return IntStream.range(1, portions.size())
                .anyMatch(i -> portions.get(i - 1).sharesPartitionWith(portions.get(i)));
    }

    private List<WriteTask.Result> shuffle(Map<String, Long> limits) {
        List<Portion> portions = Portion.of(dataset, tasks.scheduler());
        resources.meter().begin(Meter.Phase.READ, dataset.rows());
        List<Splitter> splitters = chooseSplitters(portions);
        int[] firstPartitions = new int[splitters.size() + 1];
        for (int i = 0; recipe.plan().partitioned() && i < splitters.size(); i++) {
            firstPartitions[i + 1] = (int)
                    ((Scalar.Word) Objects.requireNonNull(splitters.get(i).keys().get(0))).bits();
        }
        limits.put("map_tasks", (long) portions.size());
        Recipe sent = recipe;
        ReceivedRows.Input input = ReceivedRows.Input.of(dataset);
        return tasks.shuffle(
                "Order rows and write files",
                IntStream.range(0, portions.size())
                        .mapToObj(i -> new MapTask.Input(i, portions.get(i)))
                        .toList(),
                (portion, attempt, outbox) -> MapTask.run(sent, splitters, portion, attempt, outbox),
                firstPartitions.length,
                (task, messages, attempt) -> WriteTask.ofSlices(sent, input, firstPartitions[task], messages, attempt),
                watcher(portions.size(), firstPartitions.length));
    }

    private List<Splitter> chooseSplitters(List<Portion> portions) {
        Plan plan = recipe.plan();
        long samples = Math.max(LEAST_SAMPLES, (long) SAMPLES_PER_TASK * writers(1));
        int longestKey = (int) (SAMPLE_BYTES / samples / plan.keys().size()) + 1;
        Census census = Census.take(recipe.input(), plan, portions, dataset.rows() / samples + 1, longestKey, tasks);
        Partitioner partitioner = recipe.partitioner();
        if (partitioner != null) {
            census.partitions().keySet().forEach(partitioner::numberOf);
            partitioner.addOddities(census.oddities());
        }
        long rows = census.partitions().values().stream()
                .mapToLong(partition -> partition.rows)
                .sum();
        try (Arena arena = resources.budget().open()) {
            return Splitter.choose(
                    census, writers((double) rows / dataset.rows()), plan, recipe.keyShapes(dataset.schema()), arena);
        }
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
        resources.workers().forEach(moves.size(), i -> moves.get(i).run());
    }

    /** The sums over the tasks; of the engine's limits, the least. */
    private static Written sum(List<WriteTask.Result> results, Map<String, Long> limits) {
        limits.put("write_tasks", (long) results.size());
        results.forEach(result -> result.written().engine().limits().forEach((name, value) -> limits.merge(name, value, Math::min)));
        return new Written(
                new Engine.Outcome(
                        sum(results, result -> result.written().engine().rows()),
                        sum(results, result -> result.written().engine().rowGroups()),
                        sum(results, result -> result.written().engine().rowGroupsCopied()),
                        sum(results, result -> result.written().engine().bytesAtEnd()),
                        limits),
                sum(results, result -> result.written().spilledBytes()),
                sum(results, result -> result.written().filesOpened()),
                sum(results, result -> result.written().forcedCloses()));
    }

    private static long sum(List<WriteTask.Result> results, ToLongFunction<WriteTask.Result> count) {
        return results.stream().mapToLong(count).sum();
    }
}
