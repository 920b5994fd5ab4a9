package dev.marquetry.spark;

import dev.marquetry.hadoop.internal.ConfiguredHadoop;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.schedule.Site;
import dev.marquetry.internal.storage.Storage;
import dev.marquetry.internal.storage.Storages;
import java.io.File;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext$;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.executor.TaskMetrics;
import org.apache.spark.memory.MemoryConsumer;
import org.apache.spark.memory.MemoryMode;
import org.apache.spark.util.SerializableConfiguration;
import org.apache.spark.util.TaskCompletionListener;
import scala.Tuple2;

/** Gives each attempt its place on an executor: storage, its share of the memory, a local folder and Spark's metrics. */
final class Executors implements Serializable, AutoCloseable {
    private static final long serialVersionUID = 1;

    /** What Spark keeps of each heap for itself. */
    private static final long RESERVED_BYTES = 300 << 20;

    /** With less, no job runs at all; Spark may grant even nothing while other tasks hold the rest. */
    private static final long LEAST_BYTES = 16 << 20;

    /** The rest of a share is for what the budget does not lend: messages, metadata, and arrays not yet collected. */
    private static final double BUDGET_SHARE = 0.9;

    private final Broadcast<SerializableConfiguration> hadoop;

    /** Those of one executor; 0 where it takes all that its machine has. */
    private final int cores;

    Executors(JavaSparkContext context) {
        this.hadoop = context.broadcast(new SerializableConfiguration(context.hadoopConfiguration()));
        this.cores = coresOf(context.getConf());
    }

    static int coresOf(SparkConf settings) {
        String master = settings.get("spark.master");
        return master.matches("local(\\[.*)?")
                ? SparkContext$.MODULE$.numDriverCores(master)
                : settings.getInt("spark.executor.cores", master.matches("yarn|k8s:.*") ? 1 : 0);
    }

    /** Runs work on the calling task's thread. */
    <T> T run(Function<Site, T> work) {
        try (Lease lease = new Lease(1)) {
            return work.apply(lease.site);
        } catch (Failure failure) {
            throw untraced(failure);
        }
    }

    /** The messages of a sender, with their receivers. Half of the task's memory is left to Spark's shuffle writer. */
    Iterator<Tuple2<Integer, byte[]>> send(BiConsumer<Site, ObjIntConsumer<byte[]>> sender) {
        Lease lease = new Lease(0.5);
        Outbox outbox = new Outbox(messages -> {
            try {
                sender.accept(lease.site, messages);
            } catch (Failure failure) {
                throw untraced(failure);
            }
        });
        TaskContext.get().addTaskCompletionListener((TaskCompletionListener) task -> {
            outbox.close();
            lease.close();
        });
        return outbox;
    }

    /** Spark logs each failed attempt in full, and a failure's one line says all that its user needs. */
    private static Failure untraced(Failure failure) {
        failure.setStackTrace(new StackTraceElement[0]);
        return failure;
    }

    /** Attempts that are still being killed may need the configuration again, so it is not destroyed. */
    @Override
    public void close() {
        hadoop.unpersist(false);
    }

    /** Memory that Spark counts as the task's, so that its caches and its shuffle keep out of it. */
    private final class Lease extends MemoryConsumer implements Site.Tally, AutoCloseable {
        private final TaskMetrics metrics = TaskContext.get().taskMetrics();
        private final Site site;

        @SuppressWarnings("deprecation") // Spark 3.5 has only TaskContext.cpus().
        Lease(double part) {
            super(TaskContext.get().taskMemoryManager(), 0, MemoryMode.ON_HEAP);
            Runtime runtime = Runtime.getRuntime();
            int threads = TaskContext.get().cpus();
            double fraction = SparkEnv.get().conf().getDouble("spark.memory.fraction", 0.6);
            double share = (runtime.maxMemory() - RESERVED_BYTES)
                    * fraction
                    * Math.min(1, (double) threads / (cores > 0 ? cores : runtime.availableProcessors()));
            File[] folders = SparkEnv.get().blockManager().diskBlockManager().localDirs();
            Path folder = folders[(int) (TaskContext.get().taskAttemptId() % folders.length)].toPath();
            Storage storage =
                    new Storages(List.of(new ConfiguredHadoop(hadoop.value().value())));
            long granted = acquireMemory((long) (share * part));
            metrics.incPeakExecutionMemory(granted);
            site = new Site(storage, Math.max(LEAST_BYTES, (long) (granted * BUDGET_SHARE)), threads, folder, this);
        }

        /** The engine spills by itself, within what it was granted. */
        @Override
        public long spill(long size, MemoryConsumer trigger) {
            return 0;
        }

        @Override
        public void read(long rows, long bytes) {
            metrics.inputMetrics().incRecordsRead(rows);
            metrics.inputMetrics().incBytesRead(bytes);
        }

        @Override
        public void wrote(long rows, long bytes) {
            metrics.outputMetrics().setRecordsWritten(rows);
            metrics.outputMetrics().setBytesWritten(bytes);
        }

        @Override
        public void spilled(long bytes) {
            metrics.incMemoryBytesSpilled(bytes);
            metrics.incDiskBytesSpilled(bytes);
        }

        @Override
        public void close() {
            freeMemory(getUsed());
            site.storage().close();
        }
    }
}
