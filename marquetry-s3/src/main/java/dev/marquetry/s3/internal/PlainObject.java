package dev.marquetry.s3.internal;

import dev.marquetry.internal.storage.NewFile;
import java.util.Map;

/** A file that stays where it is written, such as a journal. It is sent whole when it is finished. */
final class PlainObject implements NewFile {
    private final Upload.Context context;
    private final ObjectName name;
    private final Spool.Part bytes;
    private long length;
    private boolean ended;

    PlainObject(Upload.Context context, ObjectName name) {
        this.context = context;
        this.name = name;
        this.bytes = context.sender().newPart();
    }

    @Override
    public long length() {
        return length;
    }

    @Override
    public void append(byte[] source, int offset, int count) {
        bytes.append(source, offset, count);
        length += count;
    }

    @Override
    public void suspend() {}

    @Override
    public void finish() {
        if (!ended) {
            context.fence().run();
            if (context.requests().put(name, null, Map.of(Requests.TOKEN, Requests.newToken()), bytes.body()) == null) {
                throw Requests.taken(name);
            }
            abort();
        }
    }

    @Override
    public void abort() {
        ended = true;
        bytes.release();
    }
}
