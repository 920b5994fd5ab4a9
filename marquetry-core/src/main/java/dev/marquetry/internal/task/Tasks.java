package dev.marquetry.internal.task;

import dev.marquetry.internal.schedule.Scheduler;
import dev.marquetry.internal.work.Resources;
import java.io.Serializable;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.ObjIntConsumer;

/** Runs a job's work on its cluster. Work, inputs and results cross the {@link Wire}, so each attempt has its own. */
public final class Tasks {
    /** Up to this many results are merged by the driver alone. */
    private static final int MERGED_AT_ONCE = 16;

    private final Scheduler scheduler;
    private final Resources resources;

    /** What a task makes of its input. */
    public interface Work<I, R> extends Serializable {
        R run(I input, Attempt attempt);
    }

    /** What a task makes of consecutive items, the first of which has the number {@code first}. */
    public interface Gathering<I, R> extends Serializable {
        R run(List<I> items, int first, Resources resources);
    }

    /** Joins a result with the one that follows it. It must be associative, and may reuse either. */
    public interface Merge<R> extends BinaryOperator<R>, Serializable {}

    /** As {@link Scheduler.Sender}. */
    public interface Send<I> extends Serializable {
        void run(I input, Attempt attempt, ObjIntConsumer<byte[]> outbox);
    }

    /** As {@link Scheduler.Receiver}. */
    public interface Receive<R> extends Serializable {
        R run(int number, Iterator<byte[]> messages, Attempt attempt);
    }

    private record Share<I>(int task, int first, List<I> items) {}

    private record Numbered<R>(int task, R result) {}

    /** The job must have a cluster. */
    public Tasks(Resources resources) {
        this.scheduler = Objects.requireNonNull(resources.scheduler());
        this.resources = resources;
    }

    public Scheduler scheduler() {
        return scheduler;
    }

    /** Moves the job's meter by {@code total} over some tasks, from the one numbered {@code first} on. */
    public Scheduler.Watcher advancing(long total, int first, int count) {
        long[] reported = {0};
        return finished -> {
            resources.workers().checkStopped();
            long done = (long) (total * Math.min(1, (double) (finished - first) / count));
            if (done > reported[0]) {
                resources.meter().advance(done - reported[0]);
                reported[0] = done;
            }
        };
    }

    /** A task for each input. Together they move the meter by {@code progress}. */
    public <I, R> List<R> map(String title, long progress, List<I> inputs, Work<I, R> work) {
        return readAll(run(title, progress, inputs, work));
    }

    public <I, R> List<R> shuffle(
            String title, List<I> inputs, Send<I> send, int receivers, Receive<R> receive, Scheduler.Watcher watcher) {
        return readAll(exchange(title, inputs, send, receivers, receive, watcher));
    }

    /**
     * Reduces one or more items to one result. Where the tasks are many, others merge their results first, so the
     * driver holds about the square root of their number.
     *
     * @param mostItems the most that one task takes, however few can run at once
     */
    public <I, R> R gather(
            String title, long progress, List<I> items, int mostItems, Gathering<I, R> work, Merge<R> merge) {
        int count = Math.min(items.size(), Math.max(2 * scheduler.slots(), items.size() / mostItems + 1));
        List<Share<I>> shares = new AbstractList<>() {
            @Override
            public Share<I> get(int task) {
                int first = (int) ((long) items.size() * task / count);
                int end = (int) (items.size() * (task + 1L) / count);
                return new Share<>(task, first, new ArrayList<>(items.subList(first, end)));
            }

            @Override
            public int size() {
                return count;
            }
        };
        Work<Share<I>, R> reduce = (share, attempt) -> attempt.run(own -> work.run(share.items, share.first, own));
        List<byte[]> results = count <= MERGED_AT_ONCE
                ? run(title, progress, shares, reduce)
                : runMerging(title, progress, shares, reduce, merge);
        return results.stream().map(Wire::<R>read).reduce(merge).orElseThrow();
    }

    private <I, R> List<byte[]> runMerging(
            String title, long progress, List<Share<I>> shares, Work<Share<I>, R> work, Merge<R> merge) {
        int group = (int) Math.ceil(Math.sqrt(shares.size()));
        Send<Share<I>> send = (share, attempt, outbox) ->
                outbox.accept(Wire.write(new Numbered<>(share.task, work.run(share, attempt))), share.task / group);
        Receive<R> receive = (number, messages, attempt) -> {
            TreeMap<Integer, R> results = new TreeMap<>();
            messages.forEachRemaining(message -> {
                Numbered<R> next = Wire.read(message);
                results.put(next.task, next.result);
            });
            return results.values().stream().reduce(merge).orElseThrow();
        };
        return exchange(
                title, shares, send, (shares.size() - 1) / group + 1, receive, advancing(progress, 0, shares.size()));
    }

    private <I, R> List<byte[]> run(String title, long progress, List<I> inputs, Work<I, R> work) {
        byte[] sent = Wire.write(work);
        Scheduler.Task task = (input, site) -> {
            try (Attempt attempt = new Attempt(site)) {
                return Wire.write(Wire.<Work<I, R>>read(sent).run(Wire.read(input), attempt));
            }
        };
        return scheduler.run(title, writeAll(inputs), task, advancing(progress, 0, inputs.size()));
    }

    private <I, R> List<byte[]> exchange(
            String title, List<I> inputs, Send<I> send, int receivers, Receive<R> receive, Scheduler.Watcher watcher) {
        byte[] sending = Wire.write(send);
        byte[] receiving = Wire.write(receive);
        Scheduler.Sender sender = (input, site, outbox) -> {
            try (Attempt attempt = new Attempt(site)) {
                Wire.<Send<I>>read(sending).run(Wire.read(input), attempt, outbox);
            }
        };
        Scheduler.Receiver receiver = (number, messages, site) -> {
            try (Attempt attempt = new Attempt(site)) {
                return Wire.write(Wire.<Receive<R>>read(receiving).run(number, messages, attempt));
            }
        };
        return scheduler.shuffle(title, writeAll(inputs), sender, receivers, receiver, watcher);
    }

    private static List<byte[]> writeAll(List<?> values) {
        return values.stream().map(Wire::write).toList();
    }

    private static <R> List<R> readAll(List<byte[]> results) {
        return results.stream().map(Wire::<R>read).toList();
    }
}
