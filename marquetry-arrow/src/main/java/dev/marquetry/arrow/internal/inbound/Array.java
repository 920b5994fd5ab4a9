package dev.marquetry.arrow.internal.inbound;

import dev.marquetry.arrow.internal.ipc.Faults;
import dev.marquetry.arrow.internal.ipc.FlatBatch;
import dev.marquetry.arrow.internal.ipc.Layouts;
import dev.marquetry.arrow.internal.ipc.Node;
import dev.marquetry.arrow.internal.ipc.Region;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.metadata.ArrowField;
import dev.marquetry.internal.metadata.ArrowType;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.arrow.flatbuf.Type;
import org.jspecify.annotations.Nullable;

/**
 * One array of a record batch, whose buffers are known to be long enough for its slots. Offsets, views and indexes are
 * checked when they are read.
 *
 * @param type for a dictionary's array, that of its indexes
 * @param validity null if no slot is null
 * @param buffers those after the validity
 */
record Array(ArrowType type, long length, @Nullable Region validity, List<Region> buffers, List<Array> children) {
    /** More would overflow a position in bytes. */
    private static final long MOST_SLOTS = 1L << 32;

    /** Divides a batch among some fields, as a struct of them. */
    static Array of(List<ArrowField> fields, FlatBatch batch) {
        Parts parts = new Parts(
                batch.nodes().iterator(),
                batch.buffers().iterator(),
                batch.dataBuffers().iterator());
        List<Array> columns = new ArrayList<>();
        for (ArrowField field : fields) {
            try {
                Array column = of(field, batch.rows(), parts);
                if (column.length > batch.rows()) {
                    throw Faults.malformed(
                            "an array has " + column.length + " values, but its batch has " + batch.rows() + " rows");
                }
                columns.add(column);
            } catch (Failure failure) {
                throw failure.at("column " + field.name());
            }
        }
        if (parts.nodes.hasNext() || parts.buffers.hasNext()) {
            throw Faults.malformed("a batch has more arrays than its schema");
        }
        return new Array(ArrowType.of(Type.Struct_), batch.rows(), null, List.of(), columns);
    }

    private static Array of(ArrowField field, long leastSlots, Parts parts) {
        Node node = next(parts.nodes);
        long length = node.length();
        if (length < leastSlots || length > MOST_SLOTS) {
            throw Faults.malformed("an array has " + length + " values where " + leastSlots + " are needed");
        }
        ArrowField.Dictionary dictionary = field.dictionary();
        ArrowType type = dictionary == null ? field.type() : dictionary.index();
        if (type.id() == Type.Null) {
            return new Array(type, length, null, List.of(), List.of());
        }
        Region validity = parts.buffer(node.nulls() == 0 ? 0 : (length + 7) / Byte.SIZE);
        List<Region> buffers = buffers(type, length, parts);
        long childSlots =
                type.id() == Type.Struct_ ? length : type.id() == Type.FixedSizeList ? length * type.first() : 0;
        List<Array> children = new ArrayList<>();
        for (ArrowField child : field.children()) {
            children.add(of(child, childSlots, parts));
        }
        return new Array(type, length, node.nulls() == 0 ? null : validity, buffers, children);
    }

    private static List<Region> buffers(ArrowType type, long length, Parts parts) {
        List<Region> buffers = new ArrayList<>(2);
        int offsetWidth = Layouts.offsetWidth(type);
        if (Layouts.isListView(type)) {
            buffers.add(parts.buffer(length * offsetWidth));
            buffers.add(parts.buffer(length * offsetWidth));
        } else if (offsetWidth > 0) {
            buffers.add(parts.buffer(length == 0 ? 0 : (length + 1) * offsetWidth));
            if (Layouts.isText(type) || Layouts.isBinary(type)) {
                buffers.add(parts.buffer(0));
            }
        } else if (Layouts.hasViews(type)) {
            buffers.add(parts.buffer(length * Layouts.VIEW_BYTES));
            for (long left = next(parts.dataBuffers); left > 0; left--) {
                buffers.add(parts.buffer(0));
            }
        } else if (type.id() == Type.Bool) {
            buffers.add(parts.buffer((length + 7) / Byte.SIZE));
        } else if (Layouts.width(type) > 0) {
            buffers.add(parts.buffer(length * Layouts.width(type)));
        }
        return buffers;
    }

    private static <T> T next(Iterator<T> parts) {
        if (!parts.hasNext()) {
            throw Faults.malformed("a batch has fewer arrays than its schema");
        }
        return parts.next();
    }

    private record Parts(Iterator<Node> nodes, Iterator<Region> buffers, Iterator<Long> dataBuffers) {
        Region buffer(long leastBytes) {
            Region buffer = next(buffers);
            if (buffer.length() < leastBytes) {
                throw Faults.malformed(
                        "a buffer has " + buffer.length() + " bytes where " + leastBytes + " are needed");
            }
            return buffer;
        }
    }
}
