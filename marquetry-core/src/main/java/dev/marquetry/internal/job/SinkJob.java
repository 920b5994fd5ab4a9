package dev.marquetry.internal.job;

import dev.marquetry.internal.dataset.Declaration;
import dev.marquetry.internal.dataset.DeclaredInput;
import dev.marquetry.internal.engine.Engine;
import dev.marquetry.internal.engine.Plan;
import dev.marquetry.internal.engine.RowGroupSink;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.inbox.Delivery;
import dev.marquetry.internal.inbox.Inbox;
import dev.marquetry.internal.inbox.Packer;
import dev.marquetry.internal.inbox.Rows;
import dev.marquetry.internal.output.commit.Recovery;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.source.Source;
import dev.marquetry.internal.storage.ScratchFile;
import dev.marquetry.internal.storage.Storage;
import dev.marquetry.internal.tape.Tapes;
import dev.marquetry.internal.work.Background;
import dev.marquetry.internal.work.Meter;
import dev.marquetry.internal.work.Resources;
import dev.marquetry.internal.work.Workers;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;

/**
 * A rewrite of rows that a program pushes. It runs in the background from {@link #open} on, as any other rewrite does,
 * and commits when its input ends; {@link #close} stops it before that. A method that fails has waited for the job to
 * clean up. Threads that write or commit take turns, and any may close.
 */
public final class SinkJob implements AutoCloseable {
    private final RewriteSettings settings;
    private final DeclaredInput input;
    private final DeclaredInput source;
    private final Inbox inbox;
    private final Background background;
    private final CountDownLatch started = new CountDownLatch(1);

    /** Null before the output is staged, and again once the job has ended, so that its memory is free. */
    private volatile @Nullable Packer packer;

    private volatile @Nullable RewriteReport report;
    private volatile @Nullable Throwable failure;
    private boolean committed;

    private SinkJob(RewriteSettings settings, DeclaredInput input, Storage storage, Meter meter) {
        this.settings = settings;
        this.input = input;
        this.source = input.withSortKeys(settings.sortColumns());
        this.inbox = new Inbox(source.schema());
        this.background = new Background("marquetry-sink", meter, () -> run(storage, meter));
    }

    /** Makes every check that needs no rows, locks the output, and returns when rows can be written. */
    public static SinkJob open(RewriteSettings settings, Declaration declaration, Storage storage, Meter meter) {
        InputSettings wanted = settings.input();
        if (wanted.sourceColumn() != null) {
            throw Failure.usage("--source-column names each row's file, but these rows come from none. Leave it out");
        }
        if (wanted.scheduler() != null) {
            throw Failure.usage("a sink takes its rows in this process, so it cannot run on a cluster. Leave that out");
        }
        DeclaredInput input = new DeclaredInput(declaration, wanted.columns(), wanted.where());
        SinkJob job = new SinkJob(settings, input, storage, meter);
        job.background.start();
        try {
            job.started.await();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw job.abort(Failure.cancelled());
        }
        var unused = job.packer();
        return job;
    }

    /** Copies a batch of the declared schema, and waits while the engine is behind. */
    public void write(Rows batch) {
        background.refuseListener("write");
        synchronized (this) {
            Packer open = packer();
            try {
                open.write(batch);
            } catch (RuntimeException | Error e) {
                throw abort(e);
            }
        }
    }

    /** Space beside the job's own spills, for rows on their way to it. */
    public ScratchFile createScratch() {
        Packer open = packer();
        try {
            return open.createScratch();
        } catch (RuntimeException e) {
            throw abort(e);
        }
    }

    /** Ends the input, and waits until the output is published. */
    public RewriteReport commit() {
        background.refuseListener("commit");
        return finish();
    }

    private synchronized RewriteReport finish() {
        Packer open = packer();
        try {
            open.finish();
            background.await();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (RuntimeException | Error e) {
            throw abort(e);
        }
        // A commit that is past the point of no return succeeds, although it was interrupted.
        close();
        RewriteReport done = report;
        if (done == null) {
            throw abort(Failure.cancelled());
        }
        committed = true;
        return done;
    }

    /** Stops the job if it still runs, and waits until it has cleaned up. */
    @Override
    public void close() {
        inbox.stop();
        background.stop();
    }

    private synchronized Packer packer() {
        if (committed) {
            throw Failure.usage("the sink has been committed; open another for more rows");
        }
        Packer open = packer;
        if (open == null) {
            throw abort(Failure.cancelled());
        }
        return open;
    }

    /** Closes the job, and picks the first cause: either side sees a failure of the other only as a cancellation. */
    private RuntimeException abort(Throwable seen) {
        close();
        Throwable cause = seen;
        if (Thread.currentThread().isInterrupted()) {
            // An interrupt closes a spill file that this thread is writing, which is no fault of the disk.
            cause = Failure.cancelled();
        } else if (seen instanceof Failure known && known.kind() == Failure.Kind.CANCELLED) {
            cause = Objects.requireNonNullElse(failure, seen);
        }
        failure = cause;
        return Workers.rethrown(cause);
    }

    private void run(Storage storage, Meter meter) {
        try {
            report = Jobs.run(settings.input(), storage, meter, resources -> {
                storage.stageWith(settings.output(), settings.input().tempDirectory(), settings.verify());
                // No earlier commit can be this job's own: nothing tells that its rows were the same.
                Recovery recovery = Recovery.run(storage, settings.output());
                Preparation preparation = Preparation.of(settings, input, resources);
                return RewriteJob.run(preparation, new Arrivals(preparation.layout(), resources), recovery, resources);
            });
        } catch (RuntimeException | Error e) {
            failure = e;
        } finally {
            packer = null;
            started.countDown();
        }
    }

    /** The engine takes rows as they come, unless they are to be read twice: for a curve's sample, or to verify. */
    private final class Arrivals implements Intake {
        private final Layout layout;
        private final Resources resources;
        private Delivery all;
        private long rows;

        Arrivals(Layout layout, Resources resources) {
            this.layout = layout;
            this.resources = resources;
            this.all = Delivery.empty(source.schema());
        }

        @Override
        public Engine.Outcome run(RowGroupSink sink, Tapes tapes) {
            Plan plan = layout.plan(all, resources);
            boolean readsTwice = layout.samplesRows() || settings.verify();
            Packer.Appetite appetite = readsTwice
                    ? Packer.Appetite.ALL
                    : layout.isOrdered() ? Packer.Appetite.GROWING : Packer.Appetite.STEADY;
            Packer writer = new Packer(source, inbox, appetite, tapes, resources);
            try (inbox) {
                resources.meter().begin(Meter.Phase.READ, Meter.UNKNOWN);
                packer = writer;
                started.countDown();
                Engine.Outcome outcome;
                if (readsTwice) {
                    all = inbox.next();
                    outcome = Engine.run(all, layout.plan(all, resources), sink, tapes, resources);
                } else {
                    outcome = Engine.run(inbox, plan, sink, tapes, resources);
                }
                rows = writer.rowsKept();
                return outcome;
            }
        }

        @Override
        public OptionalLong rows() {
            return OptionalLong.of(rows);
        }

        @Override
        public Source again(List<Column> without) {
            return all.without(without);
        }
    }
}
