package dev.marquetry.spark;

import dev.marquetry.Size;
import dev.marquetry.UsageException;
import dev.marquetry.hadoop.internal.ConfiguredHadoop;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.failure.Reasons;
import dev.marquetry.internal.schedule.Scheduler;
import dev.marquetry.internal.storage.Locations;
import dev.marquetry.internal.storage.Storage;
import dev.marquetry.internal.storage.Storages;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import org.apache.spark.HashPartitioner;
import org.apache.spark.JobExecutionStatus;
import org.apache.spark.SparkJobInfo;
import org.apache.spark.SparkStageInfo;
import org.apache.spark.api.java.JavaFutureAction;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import scala.reflect.ClassTag;

/**
 * Runs a job's tasks as Spark's. Only numbers and byte arrays pass through Spark's serialiser, and only calls that have
 * one signature under Scala 2.12 and 2.13 are made.
 */
final class SparkScheduler implements Scheduler {
    private static final String TASK_SIZE = "spark.marquetry.taskSize";
    private static final String LOCAL = "file://";

    /** Hadoop also spells a location as {@code file:/data}. */
    private static final Pattern SHORT_URI = Pattern.compile("[a-z][a-z0-9]+:/");

    /** Spark 3 tells a cancellation only by its words. A context also shuts down when its cluster fails. */
    private static final Pattern CANCELLED =
            Pattern.compile("(\\[\\w+] )?Job \\d+ cancelled(?! because SparkContext was shut down)");

    private static final long POLL_MILLIS = 100;

    /** How long attempts that were killed are given to stop writing, before their folder is cleared. */
    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(10);

    private final JavaSparkContext context;
    private final ConfiguredHadoop hadoop;

    /** The locations of {@code /} and {@code .}, since a list may name a million paths. */
    private final Map<String, String> bases = new ConcurrentHashMap<>();

    SparkScheduler(JavaSparkContext context) {
        this.context = context;
        this.hadoop = new ConfiguredHadoop(context.hadoopConfiguration());
    }

    @Override
    public Storage openStorage() {
        return new Storages(List.of(hadoop));
    }

    /** As elsewhere in Spark, a path without a scheme lies on the default file system. */
    @Override
    public String locate(String location) {
        if (Locations.scheme(location) != null) {
            return location;
        }
        boolean absolute = location.startsWith("/");
        String full = SHORT_URI.matcher(location).lookingAt()
                ? hadoop.qualify(location)
                : Locations.child(
                        bases.computeIfAbsent(absolute ? "/" : ".", hadoop::qualify),
                        location.substring(absolute ? 1 : 0));
        return full.startsWith(LOCAL) ? full.substring(LOCAL.length()) : full;
    }

    @Override
    public int slots() {
        // The latest Spark allows a task a fraction of a core.
        return Math.max(
                1, (int) (context.defaultParallelism() / context.getConf().getDouble("spark.task.cpus", 1)));
    }

    @Override
    public long taskBytes() {
        String size = context.getConf().get(TASK_SIZE, "1GiB");
        try {
            return Math.max(1, Size.parse(size).bytes());
        } catch (UsageException e) {
            throw Failure.usage(TASK_SIZE + ": " + e.getMessage());
        }
    }

    @Override
    public List<byte[]> run(String title, List<byte[]> inputs, Task task, Watcher watcher) {
        try (Executors executors = new Executors(context)) {
            return collect(title, spread(inputs).map(input -> executors.run(site -> task.run(input, site))), watcher);
        }
    }

    @Override
    public List<byte[]> shuffle(
            String title, List<byte[]> inputs, Sender sender, int receivers, Receiver receiver, Watcher watcher) {
        try (Executors executors = new Executors(context)) {
            JavaPairRDD<Integer, byte[]> sent = spread(inputs)
                    .flatMapToPair(input -> executors.send((site, outbox) -> sender.run(input, site, outbox)));
            // Told that the types are primitive, Spark shuffles them as bytes, whatever its serialiser; Java's would
            // hold on to the last fifty messages for each receiver. A number below the count is its own partition.
            JavaRDD<byte[]> results = JavaPairRDD.fromRDD(
                            sent.rdd(), ClassTag.<Integer>apply(int.class), ClassTag.<byte[]>apply(byte[].class))
                    .partitionBy(new HashPartitioner(receivers))
                    .values()
                    .mapPartitionsWithIndex(
                            (number, messages) -> Collections.singleton(
                                            executors.run(site -> receiver.run(number, messages, site)))
                                    .iterator(),
                            false);
            return collect(title, results, watcher);
        }
    }

    private JavaRDD<byte[]> spread(List<byte[]> inputs) {
        return context.parallelize(inputs, inputs.size());
    }

    /** Runs on a thread of the job's own, so the caller's job group is inherited and its properties are not changed. */
    private List<byte[]> collect(String title, JavaRDD<byte[]> results, Watcher watcher) {
        context.setCallSite("Marquetry: " + title);
        context.setLocalProperty("spark.job.interruptOnCancel", "true");
        JavaFutureAction<List<byte[]>> action = results.collectAsync();
        try {
            while (true) {
                try {
                    List<byte[]> collected = action.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
                    watcher.finished(Integer.MAX_VALUE);
                    return collected;
                } catch (TimeoutException e) {
                    watcher.finished(count(action, SparkStageInfo::numCompletedTasks));
                }
            }
        } catch (ExecutionException e) {
            throw explain(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Failure.cancelled();
        } finally {
            action.cancel(true);
            awaitAttempts(action);
        }
    }

    /** Spark reports the end of a job before the attempts that it has killed are gone. */
    private void awaitAttempts(JavaFutureAction<?> action) {
        long start = System.nanoTime();
        while (!context.sc().isStopped()
                && (!isRecordedAsEnded(action) || count(action, SparkStageInfo::numActiveTasks) > 0)
                && System.nanoTime() - start < PATIENCE_NANOS) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(POLL_MILLIS / 10));
        }
    }

    /** Spark's record lags. Once it has the job's end, it has the start of every attempt. */
    private boolean isRecordedAsEnded(JavaFutureAction<?> action) {
        return action.jobIds().stream()
                .map(id -> context.statusTracker().getJobInfo(id))
                .allMatch(job -> job != null && job.status() != JobExecutionStatus.RUNNING);
    }

    private int count(JavaFutureAction<?> action, ToIntFunction<SparkStageInfo> tasks) {
        int count = 0;
        for (int id : action.jobIds()) {
            SparkJobInfo job = context.statusTracker().getJobInfo(id);
            for (int stageId : job == null ? new int[0] : job.stageIds()) {
                SparkStageInfo stage = context.statusTracker().getStageInfo(stageId);
                count += stage == null ? 0 : tasks.applyAsInt(stage);
            }
        }
        return count;
    }

    /** A task's own failure, or else the first line of Spark's account. */
    private static Failure explain(ExecutionException failed) {
        for (Throwable cause = failed; cause != null; cause = cause.getCause()) {
            if (cause instanceof Failure failure) {
                return failure.kind() == Failure.Kind.MEMORY
                        ? Failure.memory(failure.getMessage() + ". On Spark that is each task's share, so raise"
                                + " spark.executor.memory instead")
                        : failure;
            }
        }
        Throwable cause = Objects.requireNonNullElse(failed.getCause(), failed);
        String reason = Reasons.of(cause);
        return CANCELLED.matcher(reason).lookingAt()
                ? Failure.cancelled("the job was stopped through Spark: " + reason)
                : Failure.storage("Spark gave up: " + reason + ". See the logs of its executors", cause);
    }
}
