package dev.marquetry.s3.internal;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.storage.FileEntry;
import dev.marquetry.internal.storage.InputFile;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.model.CompleteMultipartUploadResponse;
import software.amazon.awssdk.services.s3.model.CompletedPart;
import software.amazon.awssdk.services.s3.model.EncodingType;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.ListMultipartUploadsResponse;
import software.amazon.awssdk.services.s3.model.ListPartsResponse;
import software.amazon.awssdk.services.s3.model.MultipartUpload;

/** Stores handles, and completes or aborts the uploads that they stand for. Thread-safe. */
final class Handles {
    /** Starts the version of a staged file that is not yet an object. */
    static final String PENDING = "upload ";

    /** Ten times what the ETags of 10,000 parts take. */
    private static final int MAX_BYTES = 4 << 20;

    /** A handle takes about 1 KB of heap. Those of further files are read back from the bucket when they are needed. */
    static final int MOST_REMEMBERED = 4096;

    private final Requests requests;
    private final int mostRemembered;
    /** Whole handles whose uploads are known to be waiting, by their staged location. */
    private final Map<String, Handle> waiting = new ConcurrentHashMap<>();

    Handles(Requests requests, int mostRemembered) {
        this.requests = requests;
        this.mostRemembered = mostRemembered;
    }

    private void remember(ObjectName staged, Handle handle) {
        if (waiting.size() < mostRemembered) {
            waiting.put(staged.location(), handle);
        }
    }

    static boolean isHandle(HeadObjectResponse object) {
        return object.metadata().containsKey(Handle.FORMAT);
    }

    /** Writes a handle over the one with an ETag, or where there is none, and returns its ETag. */
    String write(ObjectName staged, Handle handle, @Nullable String expected) {
        String eTag = requests.put(
                staged,
                expected,
                Map.of(Requests.TOKEN, Requests.newToken(), Handle.FORMAT, Handle.VERSION),
                handle.text());
        if (eTag == null) {
            throw Requests.taken(staged);
        }
        if (handle.isWhole()) {
            remember(staged, handle);
        }
        return eTag;
    }

    /** The handle at a name, or null if there is something else or nothing. */
    @Nullable
    Handle find(ObjectName staged) {
        Handle known = waiting.get(staged.location());
        if (known != null) {
            return known;
        }
        HeadObjectResponse object = requests.head(staged);
        return object != null && isHandle(object) ? read(staged, object) : null;
    }

    private @Nullable Handle read(ObjectName staged, HeadObjectResponse object) {
        if (!Handle.VERSION.equals(object.metadata().get(Handle.FORMAT))) {
            throw Failure.unsupported(
                    staged.location() + " was staged by a newer release of Marquetry. Run the job with that release");
        }
        if (object.contentLength() > MAX_BYTES) {
            return null;
        }
        byte[] bytes = new byte[object.contentLength().intValue()];
        try (InputFile file = new ObjectReader(requests, Listings.file(staged.location(), object))) {
            file.read(0, bytes, 0, bytes.length);
        }
        return Handle.parse(new String(bytes, StandardCharsets.UTF_8));
    }

    void forget(ObjectName staged) {
        waiting.remove(staged.location());
    }

    /** The staged file at a location, if that is known without asking. */
    @Nullable
    FileEntry known(String location) {
        Handle handle = waiting.get(location);
        return handle == null ? null : pending(location, handle);
    }

    /**
     * The staged file that a handle stands for. Once its upload is complete, that is the object which it became, like a
     * second link to a file. If the upload was aborted, there is none.
     */
    @Nullable
    FileEntry describe(ObjectName staged, HeadObjectResponse object) {
        Handle handle = read(staged, object);
        if (handle == null) {
            return null;
        }
        if (!handle.isWhole()) {
            return pending(staged.location(), handle);
        }
        ObjectName destination = staged.withKey(handle.key());
        ListPartsResponse first = parts(destination, handle.upload());
        // Some servers list no parts for an upload that is gone.
        boolean open = first != null && !first.parts().isEmpty();
        HeadObjectResponse live = requests.head(destination);
        if (live != null && handle.token().equals(live.metadata().get(Requests.TOKEN))) {
            return Listings.file(staged.location(), live);
        }
        if (open) {
            remember(staged, handle);
        }
        // Another's object under the final name must not pass for ours, as it would if nothing were staged.
        return open || live != null ? pending(staged.location(), handle) : null;
    }

    private static FileEntry pending(String location, Handle handle) {
        return new FileEntry(location, handle.length(), PENDING + handle.token(), 0, FileEntry.Kind.FILE, false);
    }

    /** Makes a staged file live. */
    void publish(ObjectName staged, ObjectName destination, boolean replace) {
        Handle handle = find(staged);
        if (handle == null || !handle.isWhole() || !handle.key().equals(destination.key())) {
            throw Action.WRITE.failure(
                    destination, staged.location() + " is gone or was changed. Run the job again", null);
        }
        // Whatever happens next, only the server knows the upload's state.
        forget(staged);
        complete(destination, handle, replace);
        requests.delete(staged);
    }

    private void complete(ObjectName destination, Handle handle, boolean replace) {
        List<CompletedPart> parts = new ArrayList<>();
        for (String eTag : handle.parts()) {
            parts.add(CompletedPart.builder()
                    .partNumber(parts.size() + 1)
                    .eTag(eTag)
                    .build());
        }
        try {
            // Some servers ignore the condition on this request.
            if (!replace && requests.head(destination) != null) {
                throw Requests.taken(destination);
            }
            CompleteMultipartUploadResponse answer = requests.attempt(
                    Action.WRITE,
                    destination,
                    refusal -> refusal.statusCode() == 412 || refusal.statusCode() == 409,
                    s3 -> s3.completeMultipartUpload(request -> request.bucket(destination.bucket())
                            .key(destination.key())
                            .uploadId(handle.upload())
                            .multipartUpload(upload -> upload.parts(parts))
                            .ifNoneMatch(replace ? null : "*")));
            if (answer == null) {
                throw Requests.taken(destination);
            }
        } catch (Failure failure) {
            // If an answer was lost, the retry finds the name taken or the upload gone.
            if (requests.madeBy(handle.token(), destination) == null) {
                throw failure;
            }
        }
    }

    /** Aborts the upload of whatever is staged under a name. The caller deletes the handle afterwards. */
    void abort(ObjectName staged) {
        Handle handle = find(staged);
        forget(staged);
        if (handle != null) {
            ObjectName destination = staged.withKey(handle.key());
            for (String upload : handle.isWhole() ? List.of(handle.upload()) : uploadsTo(destination)) {
                abort(destination, upload);
            }
        }
    }

    void abort(ObjectName destination, String upload) {
        var unused = requests.attempt(
                Action.TRACK_UPLOADS,
                destination,
                Requests::isMissing,
                s3 -> s3.abortMultipartUpload(request -> request.bucket(destination.bucket())
                        .key(destination.key())
                        .uploadId(upload)));
    }

    /** Aborts the uploads that requests whose answers were lost have begun. Nobody knows their ids, so they are empty. */
    void abortStillborn(ObjectName destination, String kept) {
        for (String upload : uploadsTo(destination)) {
            ListPartsResponse found = upload.equals(kept) ? null : parts(destination, upload);
            if (found != null && found.parts().isEmpty()) {
                abort(destination, upload);
            }
        }
    }

    /**
     * Asks for one exact key, since MinIO takes no shorter prefix. The permission covers a whole bucket, so many users
     * lack it, and must leave such uploads to a lifecycle rule.
     */
    private List<String> uploadsTo(ObjectName destination) {
        ListMultipartUploadsResponse page = requests.attempt(
                Action.TRACK_UPLOADS,
                destination,
                answer -> Requests.code(answer).equals("AccessDenied"),
                s3 -> s3.listMultipartUploads(request -> request.bucket(destination.bucket())
                        .prefix(destination.key())
                        .encodingType(EncodingType.URL)));
        return page == null
                ? List.of()
                : page.uploads().stream()
                        .filter(upload -> upload.key().equals(destination.key()))
                        .map(MultipartUpload::uploadId)
                        .toList();
    }

    /** The first part, or null if the upload has been completed or aborted. */
    private @Nullable ListPartsResponse parts(ObjectName destination, String upload) {
        return requests.attempt(
                Action.TRACK_UPLOADS,
                destination,
                Requests::isMissing,
                s3 -> s3.listParts(request -> request.bucket(destination.bucket())
                        .key(destination.key())
                        .uploadId(upload)
                        .maxParts(1)));
    }
}
