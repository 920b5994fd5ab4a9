package dev.marquetry;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Runs two sorts and two scans at once in a JVM of its own, and fails if they leave a thread or a buffer. */
final class ConcurrentJobs {
    private static final long MOST_RETAINED_BYTES = 3 << 20;

    private ConcurrentJobs() {}

    public static void main(String[] arguments) throws Exception {
        Job job = Marquetry.read(arguments[0]).threads(2).memory(Size.megabytes(20));
        Dataset dataset = job.open();
        // The first assertion opens every jar of the class path, whose indexes stay on the heap.
        assertThat(dataset.rows()).isPositive();
        long before = heapInUse();
        List<Object> kept = Collections.synchronizedList(new ArrayList<>());
        List<Callable<Long>> jobs = new ArrayList<>();
        for (String key : List.of("note", "kind")) {
            jobs.add(() -> {
                Result result = job.sortBy(SortKey.ascending(key)).writeTo(key + ".parquet");
                kept.add(result);
                return result.rows();
            });
        }
        jobs.add(() -> dataset.scan(batch -> {}));
        jobs.add(() -> ScanTest.readInOrder(job));
        ExecutorService callers = Executors.newCachedThreadPool();
        List<Future<Long>> results = callers.invokeAll(jobs);
        callers.shutdown();
        for (Future<Long> rows : results) {
            assertThat(rows.get()).isEqualTo(dataset.rows());
        }
        for (int i = 0; i < 5; i++) {
            try (BatchReader reader = dataset.reader()) {
                assertThat(reader.next()).isNotNull();
                kept.add(reader);
            }
        }

        assertThat(heapInUse() - before).isLessThan(MOST_RETAINED_BYTES);
        assertThat(Thread.getAllStackTraces().keySet())
                .noneMatch(thread -> thread.getName().startsWith("marquetry-"));
        // Using these last keeps them on the heap while it is measured.
        assertThat(kept).hasSize(7);
        assertThat(dataset.files()).hasSize(1);
    }

    private static long heapInUse() {
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
}
