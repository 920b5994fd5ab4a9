package dev.marquetry.arrow.internal.ipc;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.metadata.ArrowField;
import dev.marquetry.internal.metadata.ArrowSchemas;
import dev.marquetry.internal.storage.InputFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.Function;
import org.apache.arrow.flatbuf.Block;
import org.apache.arrow.flatbuf.Footer;

/** Reads the metadata of an IPC file that lies at an output. */
public final class FileReader {
    private final InputFile file;
    private final Arena arena;
    private final Footer footer;

    private FileReader(InputFile file, Arena arena) {
        this.file = file;
        this.arena = arena;
        int tailBytes = Integer.BYTES + Framing.MAGIC.length;
        ByteBuffer tail = read(file.length() - tailBytes, tailBytes, arena);
        int length = tail.getInt();
        if (!tail.equals(ByteBuffer.wrap(Framing.MAGIC))) {
            throw damaged();
        }
        this.footer = Footer.getRootAsFooter(read(file.length() - tailBytes - length, length, arena));
    }

    public static long rows(InputFile file, Arena arena) {
        return reading(file, arena, FileReader::rows);
    }

    public static ArrowField schema(InputFile file, Arena arena) {
        return reading(file, arena, FileReader::schema);
    }

    private static <T> T reading(InputFile file, Arena arena, Function<FileReader, T> question) {
        try {
            return question.apply(new FileReader(file, arena));
        } catch (IndexOutOfBoundsException | IllegalArgumentException e) {
            throw damaged();
        }
    }

    private long rows() {
        long rows = 0;
        for (int i = 0; i < footer.recordBatchesLength(); i++) {
            Block block = footer.recordBatches(i);
            try (Arena scratch = arena.open()) {
                ByteBuffer metadata = read(
                        block.offset() + Framing.PREFIX_BYTES, block.metaDataLength() - Framing.PREFIX_BYTES, scratch);
                rows += Header.read(metadata).rows();
            }
        }
        return rows;
    }

    private ArrowField schema() {
        org.apache.arrow.flatbuf.Schema table = footer.schema();
        ArrowField schema = table == null ? null : ArrowSchemas.read(table);
        if (schema == null) {
            throw damaged();
        }
        return schema;
    }

    private ByteBuffer read(long position, int length, Arena target) {
        if (position < 0 || length < 0 || length > Framing.MAX_METADATA_BYTES || length > file.length() - position) {
            throw damaged();
        }
        byte[] bytes = target.bytes(length);
        file.read(position, bytes, 0, length);
        return ByteBuffer.wrap(bytes, 0, length).slice().order(ByteOrder.LITTLE_ENDIAN);
    }

    private static Failure damaged() {
        return Failure.corrupt("this is not a whole Arrow IPC file");
    }
}
