package dev.marquetry.internal.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.marquetry.internal.failure.Failure;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Random;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class BudgetTest {
    private static final int LIMIT = 1 << 20;

    private final Budget budget = new Budget(LIMIT);

    @Test
    void arraysHoldWhatWasAskedForAndWasteAtMostAQuarter() {
        for (int length = 300; length < LIMIT / 2; length += 1 + length / 7) {
            int padded = length + Arena.PADDING;
            assertThat(new Budget(LIMIT).open().bytes(length).length).isBetween(padded, padded + padded / 4);
        }
    }

    @Test
    void aFullHeapIsNoShortageToRetryWhereThereIsNoLimit() {
        assumeTrue(Runtime.getRuntime().maxMemory() < (long) Arena.MAX_LENGTH * Long.BYTES);
        assertThatExceptionOfType(OutOfMemoryError.class)
                .isThrownBy(() -> new Budget(Long.MAX_VALUE).open().longs(Arena.MAX_LENGTH));
    }

    @Test
    void aReturnedArrayIsLentAgain() {
        Arena arena = budget.open();
        long[] first = arena.longs(1000);
        assertThat(arena.longs(1000)).isNotSameAs(first);
        arena.release(first);
        assertThat(arena.longs(900)).isSameAs(first);
    }

    @Test
    void releasingTwiceLendsAnArrayOnlyOnce() {
        Arena arena = budget.open();
        int[] array = arena.ints(1000);
        arena.release(array);
        arena.release(array);
        arena.close();
        assertThat(arena.ints(1000)).isNotSameAs(arena.ints(1000));
    }

    @Test
    void idleArraysMakeRoomForOtherKinds() {
        try (Arena arena = budget.open()) {
            arena.ints(LIMIT / Integer.BYTES);
        }
        assertThat(budget.open().longs(LIMIT / Long.BYTES)).hasSize(LIMIT / Long.BYTES);
        assertThat(budget.peak()).isEqualTo(LIMIT);
    }

    @Test
    void aRequestPastTheLimitFailsAndTakesNothing() {
        Arena arena = budget.open();
        arena.ints(LIMIT / 8);
        assertShortage(() -> arena.ints(LIMIT / 4), "--memory");
        assertShortage(() -> arena.bytes(1L << 31), "2 GiB");
        arena.ints(LIMIT / 8);
        assertThat(budget.peak()).isEqualTo(LIMIT);
    }

    @Test
    void heldDataIsSpilledOnlyAsFarAsNeeded() {
        Deque<Arena> held = holdEverything();
        budget.open().ints(LIMIT / 64);
        assertThat(held).hasSize(15);
        budget.open().ints(LIMIT / 8);
        assertThat(held).hasSizeBetween(4, 7);
        assertShortage(() -> budget.open().ints(LIMIT / 8), "--memory");
        assertThat(held).isEmpty();
    }

    @Test
    void nothingIsSpilledForARequestThatCanNeverFit() {
        Deque<Arena> held = holdEverything();
        assertShortage(() -> budget.open().bytes(2L * LIMIT), "--memory");
        assertThat(held).hasSize(16);
    }

    @Test
    void threadsNeverShareAnArrayOrPassTheLimit() {
        IntStream.range(0, 4).parallel().forEach(task -> {
            Random random = new Random(task);
            for (int round = 0; round < 5000; round++) {
                try (Arena arena = budget.open()) {
                    int[] array = arena.ints(1 + random.nextInt(LIMIT / 40));
                    array[0] = task;
                    Thread.onSpinWait();
                    assertThat(array[0]).isEqualTo(task);
                }
            }
        });
        assertThat(budget.peak()).isLessThanOrEqualTo(LIMIT);
    }

    /** Fills the budget with sixteen arenas, which the spiller frees one at a time. */
    private Deque<Arena> holdEverything() {
        Deque<Arena> held = new ArrayDeque<>();
        while (held.size() < 16) {
            held.add(budget.open());
            held.getLast().ints(LIMIT / 64);
        }
        budget.spillWith(() -> {
            if (held.isEmpty()) {
                return false;
            }
            held.remove().close();
            return true;
        });
        return held;
    }

    private static void assertShortage(ThrowingCallable request, String message) {
        assertThatExceptionOfType(Failure.class)
                .isThrownBy(request)
                .withMessageContaining(message)
                .matches(failure -> failure.kind() == Failure.Kind.MEMORY);
    }
}
