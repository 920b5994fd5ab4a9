package dev.marquetry.s3.internal;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.storage.FileEntry;
import dev.marquetry.internal.storage.InputFile;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import software.amazon.awssdk.core.exception.RetryableException;
import software.amazon.awssdk.core.sync.ResponseTransformer;
import software.amazon.awssdk.services.s3.model.GetObjectRequest;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;

/** One version of an object. Each read is one request, which fails if the object has another ETag by then. */
final class ObjectReader implements InputFile {
    private final Requests requests;
    private final FileEntry entry;
    private final ObjectName name;

    ObjectReader(Requests requests, FileEntry entry) {
        this.requests = requests;
        this.entry = entry;
        this.name = ObjectName.of(entry.location());
    }

    @Override
    public long length() {
        return entry.length();
    }

    @Override
    public void read(long position, byte[] target, int offset, int length) {
        if (Thread.currentThread().isInterrupted()) {
            throw Failure.cancelled();
        }
        if (length == 0) {
            return;
        }
        GetObjectRequest request = GetObjectRequest.builder()
                .bucket(name.bucket())
                .key(name.key())
                .ifMatch('"' + entry.version() + '"')
                .range("bytes=" + position + "-" + (position + length - 1))
                .build();
        ResponseTransformer<GetObjectResponse, Boolean> copy = (response, body) -> {
            if (response.contentLength() != null && response.contentLength() != length) {
                body.abort();
                return false;
            }
            fill(body, target, offset, length);
            return true;
        };
        Boolean same = requests.attempt(
                Action.READ,
                name,
                answer -> Requests.isUnmet(answer) || answer.statusCode() == 416,
                s3 -> s3.getObject(request, copy));
        if (!Boolean.TRUE.equals(same)) {
            throw entry.changed();
        }
    }

    /** The SDK's retries cover a body only if its reader asks for them. */
    private static void fill(InputStream body, byte[] target, int offset, int length) {
        try {
            if (body.readNBytes(target, offset, length) < length) {
                throw new EOFException("the answer ended early");
            }
        } catch (IOException e) {
            throw RetryableException.create("the answer broke off", e);
        }
    }

    @Override
    public void close() {}
}
