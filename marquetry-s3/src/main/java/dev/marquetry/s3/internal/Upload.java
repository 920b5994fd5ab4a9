package dev.marquetry.s3.internal;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.storage.NewFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.metrics.CoreMetric;
import software.amazon.awssdk.metrics.MetricCollection;
import software.amazon.awssdk.metrics.MetricPublisher;
import software.amazon.awssdk.services.s3.model.CreateMultipartUploadRequest;
import software.amazon.awssdk.services.s3.model.CreateMultipartUploadResponse;
import software.amazon.awssdk.services.s3.model.UploadPartRequest;

/**
 * A staged file. Its parts are sent in the background as they fill, to an upload that stays incomplete. The handle is
 * written before the upload begins, so that a crash cannot leave one that nobody knows of, and again when it is whole.
 */
final class Upload implements NewFile {
    private static final long FIRST_PART_BYTES = 8 << 20;

    /** Parts double in size after this many. S3's 10,000 parts then hold 7.8 TiB, and the last is under its 5 GiB. */
    private static final int PARTS_PER_SIZE = 1000;

    private static final int MOST_PARTS = 10_000;

    /** What all of a storage's uploads use. {@code fence} fails if the job has lost a lock. */
    record Context(Requests requests, Handles handles, Access access, Sender sender, Runnable fence) {}

    private final Context context;
    private final ObjectName staged;
    private final ObjectName destination;
    private final List<String> predecessors;
    private long length;
    private Spool.@Nullable Part filling;
    private @Nullable Progress progress;
    private @Nullable CompletableFuture<?> whole;
    private boolean finished;
    private volatile boolean aborted;

    Upload(Context context, ObjectName staged, ObjectName destination, List<String> predecessors) {
        this.context = context;
        this.staged = staged;
        this.destination = destination;
        this.predecessors = predecessors;
    }

    /** The size of a part, counted from 0. */
    static long partBytes(int part) {
        return FIRST_PART_BYTES << (part / PARTS_PER_SIZE);
    }

    @Override
    public long length() {
        return length;
    }

    @Override
    public void append(byte[] source, int offset, int count) {
        if (Thread.currentThread().isInterrupted()) {
            throw Failure.cancelled();
        }
        context.sender.checkHealthy();
        for (int done = 0; done < count; ) {
            int number = progress == null ? 0 : progress.eTags.size();
            if (number == MOST_PARTS) {
                throw Failure.unsupported(destination.location() + " would pass 7.8 TiB. Write to a folder instead");
            }
            if (filling == null) {
                filling = context.sender.newPart();
            }
            int step = (int) Math.min(count - done, partBytes(number) - filling.length());
            filling.append(source, offset + done, step);
            done += step;
            length += step;
            if (filling.length() == partBytes(number)) {
                send();
            }
        }
    }

    /** Sends what has been filled. An empty file is one empty part. */
    private void send() {
        Spool.Part part = filling == null ? context.sender.newPart() : filling;
        filling = null;
        progress().send(part);
    }

    private Progress progress() {
        if (progress == null) {
            progress = new Progress();
        }
        return progress;
    }

    @Override
    public void suspend() {}

    @Override
    public boolean finishLater(Runnable whenDurable) {
        var unused = end().thenRun(whenDurable);
        return true;
    }

    private CompletableFuture<?> end() {
        if (whole == null) {
            if (filling != null || length == 0) {
                send();
            }
            whole = progress().end();
        }
        return whole;
    }

    @Override
    public void finish() {
        Sender.await(end());
        finished = true;
    }

    @Override
    public void abort() {
        if (finished || aborted) {
            return;
        }
        aborted = true;
        if (filling != null) {
            filling.release();
        }
        Progress begun = progress;
        if (begun != null) {
            CompletableFuture<?> last = whole == null ? begun.allSent() : whole;
            var unused = context.sender.after(last.handle((result, thrown) -> true), ended -> begun.discard());
        }
    }

    /** An upload that has begun. Each step starts after those it depends on, which is what makes their fields visible. */
    private final class Progress {
        private final String token = Requests.newToken();
        private final List<CompletableFuture<String>> eTags = new ArrayList<>(1);
        private final List<Spool.Part> kept = new ArrayList<>(0);
        private final CompletableFuture<String> id =
                context.sender.after(CompletableFuture.completedFuture(true), now -> begin());
        private @Nullable String intent;
        private @Nullable String kmsKey;
        private @Nullable Set<String> grants;

        private String begin() {
            proceed();
            Access.Inherited access = context.access.inheritedFrom(predecessors);
            grants = access.grants();
            intent = context.handles.write(staged, Handle.intent(destination.key(), token), null);
            Retries retries = new Retries();
            CreateMultipartUploadRequest.Builder request = CreateMultipartUploadRequest.builder()
                    .bucket(destination.bucket())
                    .key(destination.key())
                    .metadata(Map.of(Requests.TOKEN, token))
                    .overrideConfiguration(configuration -> configuration.addMetricPublisher(retries));
            access.applyTo(request);
            CreateMultipartUploadResponse upload =
                    context.requests.call(Action.WRITE, destination, s3 -> s3.createMultipartUpload(request.build()));
            kmsKey = access.key() == null ? upload.ssekmsKeyId() : access.key().id();
            if (retries.any) {
                context.handles.abortStillborn(destination, upload.uploadId());
            }
            return upload.uploadId();
        }

        void send(Spool.Part part) {
            int number = eTags.size() + 1;
            boolean keep = context.sender.keepsCopies();
            if (keep) {
                kept.add(part);
            }
            eTags.add(context.sender.send(id, upload -> {
                try {
                    proceed();
                    return upload(upload, number, part.body());
                } finally {
                    if (!keep) {
                        part.release();
                    }
                }
            }));
        }

        private String upload(String upload, int number, Body body) {
            UploadPartRequest request = UploadPartRequest.builder()
                    .bucket(destination.bucket())
                    .key(destination.key())
                    .uploadId(upload)
                    .partNumber(number)
                    .contentMD5(body.md5())
                    .build();
            return context.requests
                    .call(Action.WRITE, destination, s3 -> s3.uploadPart(request, body.content()))
                    .eTag();
        }

        CompletableFuture<?> allSent() {
            return CompletableFuture.allOf(eTags.toArray(CompletableFuture<?>[]::new));
        }

        CompletableFuture<?> end() {
            return context.sender.after(allSent(), sent -> {
                proceed();
                Handle handle = new Handle(
                        destination.key(),
                        token,
                        id.join(),
                        length,
                        List.copyOf(eTags.stream().map(CompletableFuture::join).toList()),
                        Objects.requireNonNullElse(kmsKey, ""),
                        Objects.requireNonNull(grants));
                var unused = context.handles.write(staged, handle, intent);
                if (!kept.isEmpty()) {
                    context.sender.copies().put(Handles.PENDING + token, new LocalCopy(kept, length));
                }
                return true;
            });
        }

        /** Our own upload can go whoever holds the lock by now, but the staged name may then be another job's. */
        boolean discard() {
            if (!id.isCompletedExceptionally()) {
                context.handles.abort(destination, id.join());
            }
            if (intent != null) {
                context.fence.run();
                if (id.isCompletedExceptionally()) {
                    context.handles.abortStillborn(destination, "");
                }
                context.handles.forget(staged);
                context.requests.delete(staged);
            }
            return true;
        }

        private void proceed() {
            if (aborted) {
                throw new CancellationException();
            }
            context.sender.checkHealthy();
            context.fence.run();
        }
    }

    /** Learns from the SDK's metrics whether a request was sent more than once. */
    private static final class Retries implements MetricPublisher {
        volatile boolean any;

        @Override
        public void publish(MetricCollection metrics) {
            any |= metrics.metricValues(CoreMetric.RETRY_COUNT).stream().anyMatch(count -> count > 0);
        }

        @Override
        public void close() {}
    }
}
