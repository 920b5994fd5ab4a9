package dev.marquetry.internal.parquet.thrift;

import dev.marquetry.internal.memory.ByteSink;

/** Appends one Thrift compact structure to a sink. Fields are named by their {@link Tags}. */
public final class ThriftWriter {
    private static final int MAX_DEPTH = 8;

    private final ByteSink out;
    private final int[] lastIds = new int[MAX_DEPTH];
    private int depth;

    /** Starts a structure, which the last {@link #endStruct} ends. */
    public ThriftWriter(ByteSink out) {
        this(out, Tags.STOP);
    }

    /** Continues a structure whose last field so far is {@code lastTag}. */
    public ThriftWriter(ByteSink out, int lastTag) {
        this.out = out;
        lastIds[0] = lastTag / Tags.ID;
    }

    public void writeBoolean(int tag, boolean value) {
        writeHeader(value ? tag : tag - Tags.BOOL + Tags.FALSE);
    }

    public void writeByte(int tag, int value) {
        writeHeader(tag);
        out.writeByte(value);
    }

    /** Writes an integer or enum field of 16, 32 or 64 bits. */
    public void writeNumber(int tag, long value) {
        writeHeader(tag);
        out.writeZigzag(value);
    }

    public void writeBinary(int tag, byte[] value) {
        writeHeader(tag);
        writeBinaryElement(value);
    }

    /** Writes a field whose value is already in the compact protocol. */
    public void writeEncoded(int tag, byte[] thrift) {
        writeHeader(tag);
        out.write(thrift, 0, thrift.length);
    }

    /** Writes a structure with no fields, as most members of unions are. */
    public void writeEmptyStruct(int tag) {
        beginStruct(tag);
        endStruct();
    }

    public void beginStruct(int tag) {
        writeHeader(tag);
        beginStructElement();
    }

    public void endStruct() {
        out.writeByte(Tags.STOP);
        depth--;
    }

    /** Starts a list field. Exactly {@code size} elements must follow; nothing marks their end. */
    public void beginList(int tag, int elementType, int size) {
        writeHeader(tag);
        out.writeByte(Math.min(size, ThriftReader.LONG_LIST) << 4 | elementType);
        if (size >= ThriftReader.LONG_LIST) {
            out.writeVarint(size);
        }
    }

    public void beginStructElement() {
        lastIds[++depth] = 0;
    }

    public void writeBooleanElement(boolean value) {
        out.writeByte(value ? Tags.BOOL : Tags.FALSE);
    }

    public void writeNumberElement(long value) {
        out.writeZigzag(value);
    }

    public void writeBinaryElement(byte[] value) {
        out.writeVarint(value.length);
        out.write(value, 0, value.length);
    }

    private void writeHeader(int tag) {
        int id = tag / Tags.ID;
        int type = tag % Tags.ID;
        int delta = id - lastIds[depth];
        if (delta > 0 && delta <= 0xF) {
            out.writeByte(delta << 4 | type);
        } else {
            out.writeByte(type);
            out.writeZigzag(id);
        }
        lastIds[depth] = id;
    }
}
