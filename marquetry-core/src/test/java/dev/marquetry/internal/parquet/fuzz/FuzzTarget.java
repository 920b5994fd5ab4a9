package dev.marquetry.internal.parquet.fuzz;

import static dev.marquetry.internal.parquet.footer.Encoding.ALP;
import static dev.marquetry.internal.parquet.footer.Encoding.BYTE_STREAM_SPLIT;
import static dev.marquetry.internal.parquet.footer.Encoding.DELTA_BINARY_PACKED;
import static dev.marquetry.internal.parquet.footer.Encoding.DELTA_BYTE_ARRAY;
import static dev.marquetry.internal.parquet.footer.Encoding.DELTA_LENGTH_BYTE_ARRAY;
import static dev.marquetry.internal.parquet.footer.Encoding.RLE;
import static dev.marquetry.internal.schema.PhysicalType.BOOLEAN;
import static dev.marquetry.internal.schema.PhysicalType.BYTE_ARRAY;
import static dev.marquetry.internal.schema.PhysicalType.DOUBLE;
import static dev.marquetry.internal.schema.PhysicalType.FIXED_LEN_BYTE_ARRAY;
import static dev.marquetry.internal.schema.PhysicalType.FLOAT;
import static dev.marquetry.internal.schema.PhysicalType.INT32;
import static dev.marquetry.internal.schema.PhysicalType.INT64;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.Budget;
import dev.marquetry.internal.memory.ByteSource;
import dev.marquetry.internal.parquet.encoding.Pages;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** A family of parsers under fuzzing. An input's first byte picks the parser, which reads the rest. */
enum FuzzTarget {
    HYBRID,
    DELTA_INTEGERS,
    DELTA_BYTES,
    SPLIT_AND_ALP,
    CODECS,
    PAGE_HEADER,
    FOOTER,
    INDEXES,
    FILE;

    /** Reads untrusted bytes. It may throw a {@link Failure} and nothing else. */
    interface Parser {
        void parse(ByteSource input, Arena arena);

        /** Valid inputs to mutate. */
        List<byte[]> seeds() throws IOException;
    }

    /** Small, so that a declared size that is believed shows as a memory failure. */
    private static final Budget BUDGET = new Budget(4 << 20);

    List<byte[]> seeds() throws IOException {
        List<byte[]> inputs = new ArrayList<>();
        List<Parser> parsers = parsers();
        for (int choice = 0; choice < parsers.size(); choice++) {
            for (byte[] seed : parsers.get(choice).seeds()) {
                byte[] input = new byte[1 + seed.length];
                input[0] = (byte) choice;
                System.arraycopy(seed, 0, input, 1, seed.length);
                inputs.add(input);
            }
        }
        return inputs;
    }

    /** Whether the input parses. Anything that this throws is a finding. */
    boolean accepts(byte[] input) {
        try (Arena arena = BUDGET.open()) {
            ByteSource source = Pages.source(input);
            List<Parser> parsers = parsers();
            parsers.get(source.readUnsignedByte() % parsers.size()).parse(source, arena);
            return true;
        } catch (Failure refusal) {
            // A page of prefixes, or of dictionary indexes, can honestly expand by the square of its size.
            if (refusal.kind() == Failure.Kind.MEMORY && this != DELTA_BYTES && this != FILE) {
                throw new AssertionError("an outsize allocation", refusal);
            }
            return false;
        }
    }

    private List<Parser> parsers() {
        return switch (this) {
            case HYBRID -> List.of(new LevelsParser(false), new LevelsParser(true), new ValuesParser(RLE, BOOLEAN));
            case DELTA_INTEGERS ->
                List.of(new ValuesParser(DELTA_BINARY_PACKED, INT32), new ValuesParser(DELTA_BINARY_PACKED, INT64));
            case DELTA_BYTES ->
                List.of(
                        new ValuesParser(DELTA_LENGTH_BYTE_ARRAY, BYTE_ARRAY),
                        new ValuesParser(DELTA_BYTE_ARRAY, BYTE_ARRAY),
                        new ValuesParser(DELTA_BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY));
            case SPLIT_AND_ALP ->
                List.of(
                        new ValuesParser(BYTE_STREAM_SPLIT, DOUBLE),
                        new ValuesParser(BYTE_STREAM_SPLIT, FIXED_LEN_BYTE_ARRAY),
                        new ValuesParser(ALP, FLOAT),
                        new ValuesParser(ALP, DOUBLE));
            case CODECS -> List.of(new CodecParser());
            case PAGE_HEADER -> List.of(MetadataParser.PAGE_HEADER);
            case FILE -> List.of(new FileParser());
            case FOOTER -> List.of(MetadataParser.FOOTER);
            case INDEXES -> List.of(MetadataParser.OFFSET_INDEX, MetadataParser.COLUMN_INDEX, MetadataParser.BLOOM);
        };
    }
}
