package dev.marquetry.internal.work;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.marquetry.internal.failure.Failure;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The timeout only turns a deadlock into a failure. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class WorkersTest {
    private final Queue<Integer> done = new ConcurrentLinkedQueue<>();
    private final Set<Thread> threads = ConcurrentHashMap.newKeySet();

    @Test
    void nestedLoopsRunEveryItemOnceOnThreadsThatEnd() {
        run(4, workers -> workers.forEach(50, outer -> workers.forEach(20, inner -> finish(20 * outer + inner))));
        assertThat(done.stream().sorted()).isEqualTo(upTo(1000));
        assertThat(threads).hasSizeLessThanOrEqualTo(4).noneMatch(Thread::isAlive);
    }

    @Test
    void idleThreadsShareAnInnerLoop() {
        Phaser together = new Phaser(3);
        run(
                3,
                workers -> workers.forEach(
                        1,
                        outer -> workers.forEach(3, inner -> {
                            together.arriveAndAwaitAdvance();
                            finish(inner);
                        })));
        assertThat(threads).hasSize(3);
    }

    @Test
    void aLimitKeepsStartedThreadsIdle() {
        run(4, workers -> {
            Phaser together = new Phaser(4);
            workers.forEach(4, item -> together.arriveAndAwaitAdvance());
            workers.limit(1);
            workers.forEach(1000, this::finish);
        });
        assertThat(threads).hasSize(1);
        assertThat(new ArrayList<>(done)).isEqualTo(upTo(1000));
    }

    @Test
    void theFirstFaultStopsTheOthersAndIsTheOneThrown() {
        Error fault = new OutOfMemoryError("on purpose");
        Phaser together = new Phaser(3);
        assertThatThrownBy(() -> run(
                        3,
                        workers -> workers.forEach(100, item -> {
                            finish(item);
                            together.arriveAndAwaitAdvance();
                            if (item == 1) {
                                throw fault;
                            }
                            awaitStop(workers);
                        })))
                .isSameAs(fault);
        assertThat(done).containsExactlyInAnyOrder(0, 1, 2);
        assertThat(threads).noneMatch(Thread::isAlive);
    }

    @Test
    void anItemThatLacksMemoryRunsAgainAloneAndNoOtherRunsTwice() {
        run(
                4,
                workers -> workers.forEachWithinBudget(200, item -> {
                    if (item % 37 == 5 && !workers.isAlone()) {
                        throw Failure.memory("crowded");
                    }
                    finish(item);
                }));
        assertThat(done.stream().sorted()).isEqualTo(upTo(200));
    }

    @Test
    void anItemThatLacksMemoryEvenAloneFailsTheJob() {
        assertThatThrownBy(() -> run(
                        4,
                        workers -> workers.forEachWithinBudget(10, item -> {
                            throw Failure.memory("too large");
                        })))
                .hasMessage("too large");
    }

    @Test
    void anInterruptStopsTheJobButWaitsForItsCleanUp() {
        Thread caller = Thread.currentThread();
        AtomicBoolean cleanedUp = new AtomicBoolean();
        assertThatThrownBy(() -> run(2, workers -> {
                    try {
                        caller.interrupt();
                        workers.forEach(2, item -> awaitStop(workers));
                    } finally {
                        cleanedUp.set(!Thread.currentThread().isInterrupted());
                    }
                }))
                .hasMessage(Failure.cancelled().getMessage());
        assertThat(Thread.interrupted()).isTrue();
        assertThat(cleanedUp).isTrue();
    }

    @Test
    void anInterruptedCallerStartsNothing() {
        Thread.currentThread().interrupt();
        assertThatThrownBy(() -> run(2, workers -> finish(0)))
                .hasMessage(Failure.cancelled().getMessage());
        assertThat(Thread.interrupted()).isTrue();
        assertThat(done).isEmpty();
    }

    private void finish(int item) {
        threads.add(Thread.currentThread());
        done.add(item);
    }

    private static void awaitStop(Workers workers) {
        while (true) {
            workers.checkStopped();
            Thread.onSpinWait();
        }
    }

    private static void run(int count, Consumer<Workers> job) {
        Workers.run(count, workers -> {
            job.accept(workers);
            return true;
        });
    }

    private static List<Integer> upTo(int end) {
        return IntStream.range(0, end).boxed().toList();
    }
}
