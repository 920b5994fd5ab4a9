package dev.marquetry.s3.internal;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.storage.Overlap;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.DeleteObjectResponse;
import software.amazon.awssdk.services.s3.model.DeleteObjectsResponse;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.ObjectIdentifier;
import software.amazon.awssdk.services.s3.model.PutObjectRequest;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** A client, and what all requests share: faults, interrupts, and writes that may have succeeded unseen. */
final class Requests {
    /** How many requests of one kind are under way at a time. */
    static final int WIDTH = 32;

    static final Overlap OVERLAP = new Overlap(WIDTH);

    /** User metadata that tells which write made an object. */
    static final String TOKEN = "marquetry-token";

    private static final int KEYS_PER_DELETE = 1000;
    private static final int CONFLICT_ATTEMPTS = 8;
    private static final long CONFLICT_PAUSE_NANOS = 10_000_000;

    private final S3Client client;

    Requests(S3Client client) {
        this.client = client;
    }

    static String code(AwsServiceException answer) {
        return answer.awsErrorDetails() == null
                ? ""
                : Objects.requireNonNullElse(answer.awsErrorDetails().errorCode(), "");
    }

    static String newToken() {
        return UUID.randomUUID().toString();
    }

    /** Makes a request that can be repeated. An interrupt is put off until it has ended. */
    <T extends @Nullable Object> T call(Action action, ObjectName name, Function<S3Client, T> request) {
        boolean interrupted = false;
        try {
            while (true) {
                interrupted |= Thread.interrupted();
                try {
                    return request.apply(client);
                } catch (SdkException e) {
                    if (!Thread.currentThread().isInterrupted()) {
                        throw action.failure(name, e);
                    }
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** The same, but gives null for the answers that the caller expects. */
    <T> @Nullable T attempt(
            Action action, ObjectName name, Predicate<S3Exception> expected, Function<S3Client, T> request) {
        return this.<@Nullable T>call(action, name, s3 -> {
            try {
                return request.apply(s3);
            } catch (S3Exception answer) {
                if (expected.test(answer)) {
                    return null;
                }
                throw answer;
            }
        });
    }

    static boolean isMissing(S3Exception answer) {
        return answer.statusCode() == 404 && !code(answer).equals("NoSuchBucket");
    }

    /** Whether a conditional request met another object than it expected, or none, or a rival request. */
    static boolean isUnmet(S3Exception answer) {
        return answer.statusCode() == 412 || answer.statusCode() == 409 || isMissing(answer);
    }

    /** An object, or its absence. Where listing is restricted, S3 also denies to say that an object is missing. */
    record Head(@Nullable HeadObjectResponse object, boolean denied) {}

    Head look(ObjectName name) {
        return call(Action.READ, name, s3 -> {
            try {
                return new Head(
                        s3.headObject(request -> request.bucket(name.bucket()).key(name.key())), false);
            } catch (S3Exception answer) {
                // This answer has no body to give a reason in. A listing will.
                if (answer.statusCode() >= 500 || answer.statusCode() == 429) {
                    throw answer;
                }
                return new Head(null, answer.statusCode() != 404);
            }
        });
    }

    /** Null if there is no such object, or it may not be read. */
    @Nullable
    HeadObjectResponse head(ObjectName name) {
        return look(name).object;
    }

    /** The object, if the write with this token made it. */
    @Nullable
    HeadObjectResponse madeBy(String token, ObjectName name) {
        HeadObjectResponse found = head(name);
        return found != null && token.equals(found.metadata().get(TOKEN)) ? found : null;
    }

    /** Like {@link #put(ObjectName, String, Map, Body)}, for a small text. */
    @Nullable
    String put(ObjectName name, @Nullable String expected, Map<String, String> metadata, String text) {
        return put(name, expected, metadata, Body.of(text));
    }

    /**
     * Writes an object over the one with an ETag or, given null, where there is none. If an answer is lost, the SDK's
     * retry fails its condition against our own write, which the token in the metadata then shows.
     *
     * @return the new ETag, or null if something else was there
     */
    @Nullable
    String put(ObjectName name, @Nullable String expected, Map<String, String> metadata, Body body) {
        PutObjectRequest request = PutObjectRequest.builder()
                .bucket(name.bucket())
                .key(name.key())
                .ifMatch(expected)
                .ifNoneMatch(expected == null ? "*" : null)
                .metadata(metadata)
                .contentMD5(body.md5())
                .build();
        String written = attempt(Action.WRITE, name, Requests::isUnmet, s3 -> putPastConflicts(s3, request, body));
        if (written != null) {
            return written;
        }
        HeadObjectResponse ours = madeBy(Objects.requireNonNull(metadata.get(TOKEN)), name);
        return ours == null ? null : ours.eTag();
    }

    /** S3 answers 409 while another request for the key is under way, such as our own whose answer we gave up on. */
    private static String putPastConflicts(S3Client s3, PutObjectRequest request, Body body) {
        for (int attempt = 1; ; attempt++) {
            try {
                return s3.putObject(request, body.content()).eTag();
            } catch (S3Exception answer) {
                if (answer.statusCode() != 409 || attempt == CONFLICT_ATTEMPTS) {
                    throw answer;
                }
                LockSupport.parkNanos(CONFLICT_PAUSE_NANOS << attempt);
            }
        }
    }

    static Failure taken(ObjectName name) {
        return Action.WRITE.failure(
                name, "something else has taken that name. Move it away, or choose another name", null);
    }

    void delete(ObjectName name) {
        var unused = attempt(
                Action.REMOVE,
                name,
                Requests::isMissing,
                s3 -> s3.deleteObject(request -> request.bucket(name.bucket()).key(name.key())));
    }

    /** Deletes an object unless it has another ETag by now, as far as the server can tell. */
    void deleteVersion(ObjectName name, String eTag) {
        boolean understood = call(Action.REMOVE, name, s3 -> {
            try {
                s3.deleteObject(
                        request -> request.bucket(name.bucket()).key(name.key()).ifMatch(eTag));
                return true;
            } catch (S3Exception answer) {
                if (isUnmet(answer) || answer.statusCode() == 501 || answer.statusCode() == 400) {
                    return isUnmet(answer);
                }
                throw answer;
            }
        });
        if (!understood) {
            delete(name);
        }
    }

    /** Deletes objects of one bucket. */
    void deleteAll(List<ObjectName> names) {
        List<List<ObjectName>> batches = new ArrayList<>();
        List<ObjectName> batch = null;
        for (ObjectName name : names) {
            if (name.key().chars().anyMatch(character -> character < ' ' || character >= 0xFFFE)) {
                batches.add(List.of(name)); // XML cannot carry this key.
                continue;
            }
            if (batch == null || batch.size() == KEYS_PER_DELETE) {
                batch = new ArrayList<>();
                batches.add(batch);
            }
            batch.add(name);
        }
        OVERLAP.forEach(batches, this::deleteBatch);
    }

    private void deleteBatch(List<ObjectName> batch) {
        ObjectName first = batch.get(0);
        if (batch.size() == 1) {
            delete(first);
            return;
        }
        List<ObjectIdentifier> keys = batch.stream()
                .map(name -> ObjectIdentifier.builder().key(name.key()).build())
                .toList();
        DeleteObjectsResponse answer = call(
                Action.REMOVE,
                first,
                s3 -> s3.deleteObjects(request -> request.bucket(first.bucket())
                        .delete(delete -> delete.objects(keys).quiet(true))));
        // The answer is 200 even if keys failed. Alone, each gets the SDK's retries and its own message.
        OVERLAP.forEach(answer.errors(), error -> delete(first.withKey(error.key())));
    }

    /** Whether we may delete under a name, found without touching any data: the key need not exist. */
    boolean mayDelete(ObjectName unused) {
        DeleteObjectResponse answer = attempt(
                Action.REMOVE,
                unused,
                refusal -> code(refusal).equals("AccessDenied"),
                s3 -> s3.deleteObject(request -> request.bucket(unused.bucket()).key(unused.key())));
        if (answer != null && answer.versionId() != null) {
            // A versioned bucket has recorded the deletion. Take that back, if we may.
            var ignored = attempt(
                    Action.REMOVE,
                    unused,
                    refusal -> true,
                    s3 -> s3.deleteObject(request ->
                            request.bucket(unused.bucket()).key(unused.key()).versionId(answer.versionId())));
        }
        return answer != null;
    }
}
