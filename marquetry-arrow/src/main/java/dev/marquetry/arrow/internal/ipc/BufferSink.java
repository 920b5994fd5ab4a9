package dev.marquetry.arrow.internal.ipc;

/** Takes the parts of a record batch in the order of a {@link FlatBatch}. */
public interface BufferSink {
    void node(int length, int nulls);

    /** Takes a copy of the first bytes of an array. */
    void buffer(byte[] bytes, int length);

    /** Says how many buffers followed the views of the last node. */
    void dataBuffers(int count);
}
