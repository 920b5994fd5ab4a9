package dev.marquetry.internal.task;

import dev.marquetry.internal.memory.Budget;
import dev.marquetry.internal.parquet.codec.Codecs;
import dev.marquetry.internal.schedule.Site;
import dev.marquetry.internal.tape.Tapes;
import dev.marquetry.internal.work.Meter;
import dev.marquetry.internal.work.Resources;
import dev.marquetry.internal.work.Workers;
import java.lang.ref.SoftReference;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Function;

/** One attempt at a task, with a budget, tapes and codecs of its own. */
public final class Attempt implements AutoCloseable {
    /**
     * The budgets of attempts that have ended, at most one for each that ran at once. Their arrays serve the next
     * attempts, which spares those the zeroing and the collector the copying, and go when the heap has other uses.
     */
    private static final Deque<SoftReference<Budget>> FINISHED = new ConcurrentLinkedDeque<>();

    private final Site site;
    private final Budget budget;
    private final Tapes tapes;
    private final Codecs codecs = new Codecs();

    Attempt(Site site) {
        this.site = site;
        SoftReference<Budget> last = FINISHED.pollLast();
        Budget finished = last == null ? null : last.get();
        this.budget = finished == null ? new Budget(site.memory()) : finished.successor(site.memory());
        this.tapes = new Tapes(budget, site::createScratch);
    }

    public Site site() {
        return site;
    }

    public Tapes tapes() {
        return tapes;
    }

    /** Runs work on the attempt's threads. To that work, there is no cluster. */
    public <R> R run(Function<Resources, R> work) {
        return Workers.run(
                site.threads(),
                workers -> work.apply(new Resources(site.storage(), budget, workers, codecs, Meter.SILENT)));
    }

    @Override
    public void close() {
        site.tally().spilled(tapes.spilledBytes());
        tapes.close();
        codecs.close();
        FINISHED.addLast(new SoftReference<>(budget));
    }
}
