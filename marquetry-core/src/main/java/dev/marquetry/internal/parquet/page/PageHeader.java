package dev.marquetry.internal.parquet.page;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.memory.ByteSink;
import dev.marquetry.internal.parquet.footer.Encoding;
import dev.marquetry.internal.parquet.thrift.Tags;
import dev.marquetry.internal.parquet.thrift.ThriftReader;
import dev.marquetry.internal.parquet.thrift.ThriftWriter;
import org.jspecify.annotations.Nullable;

/**
 * What precedes each page. The sizes exclude the header, which takes {@code headerSize} bytes, and include the levels.
 *
 * @param valueCount level entries, nulls included, or the entries of a dictionary
 * @param rowCount the rows of a v2 page, else -1
 * @param repetitionBytes the uncompressed levels that start a v2 page, else 0; {@code definitionBytes} follow them
 * @param compressed false when a v2 page stores its values without the chunk's codec
 */
public record PageHeader(
        PageType type,
        int uncompressedSize,
        int compressedSize,
        boolean hasChecksum,
        int checksum,
        int valueCount,
        Encoding encoding,
        Encoding definitionEncoding,
        Encoding repetitionEncoding,
        int rowCount,
        int repetitionBytes,
        int definitionBytes,
        boolean compressed,
        int headerSize) {

    /** Returns null when the bytes end before the header does: one with statistics can be of any length. */
    public static @Nullable PageHeader read(byte[] bytes, int offset, int length) {
        ThriftReader in = new ThriftReader(bytes, offset, length);
        Parser parser = new Parser();
        try {
            parser.read(in);
        } catch (Failure failure) {
            if (in.exhausted()) {
                return null;
            }
            throw failure;
        }
        return parser.check(in.position() - offset);
    }

    /** Writes the header of a dictionary page, or of a v1 data page with RLE levels. */
    public static void write(
            PageType type,
            int uncompressedSize,
            int compressedSize,
            int checksum,
            int valueCount,
            Encoding encoding,
            ByteSink out) {
        boolean dictionary = type == PageType.DICTIONARY;
        ThriftWriter thrift = new ThriftWriter(out);
        thrift.writeNumber(Tags.PageHeader.TYPE, dictionary ? Tags.PageType.DICTIONARY : Tags.PageType.DATA);
        thrift.writeNumber(Tags.PageHeader.UNCOMPRESSED_SIZE, uncompressedSize);
        thrift.writeNumber(Tags.PageHeader.COMPRESSED_SIZE, compressedSize);
        thrift.writeNumber(Tags.PageHeader.CRC, checksum);
        thrift.beginStruct(dictionary ? Tags.PageHeader.DICTIONARY : Tags.PageHeader.DATA);
        thrift.writeNumber(Tags.DataPageHeader.NUM_VALUES, valueCount);
        thrift.writeNumber(Tags.DataPageHeader.ENCODING, encoding.id());
        if (!dictionary) {
            thrift.writeNumber(Tags.DataPageHeader.DEFINITION_ENCODING, Encoding.RLE.id());
            thrift.writeNumber(Tags.DataPageHeader.REPETITION_ENCODING, Encoding.RLE.id());
        }
        thrift.endStruct();
        thrift.endStruct();
    }

    /** The fields read so far. A required number stays negative while it is missing. */
    private static final class Parser {
        private int typeId = -1;
        private PageType described = PageType.OTHER;
        private int uncompressedSize = -1;
        private int compressedSize = -1;
        private boolean hasChecksum;
        private int checksum;
        private int valueCount = -1;
        private int encodingId = -1;
        private Encoding definitionEncoding = Encoding.RLE;
        private Encoding repetitionEncoding = Encoding.RLE;
        private int rowCount = -1;
        private int repetitionBytes;
        private int definitionBytes;
        private boolean compressed = true;

        void read(ThriftReader in) {
            for (int tag = in.firstField(); tag != Tags.STOP; tag = in.nextField(tag)) {
                switch (tag) {
                    case Tags.PageHeader.TYPE -> typeId = in.readInt();
                    case Tags.PageHeader.UNCOMPRESSED_SIZE -> uncompressedSize = in.readInt();
                    case Tags.PageHeader.COMPRESSED_SIZE -> compressedSize = in.readInt();
                    case Tags.PageHeader.CRC -> {
                        hasChecksum = true;
                        checksum = in.readInt();
                    }
                    case Tags.PageHeader.DATA -> readDetails(PageType.DATA, in);
                    case Tags.PageHeader.DICTIONARY -> readDetails(PageType.DICTIONARY, in);
                    case Tags.PageHeader.DATA_V2 -> readDetails(PageType.DATA_V2, in);
                    default -> in.skip(tag);
                }
            }
        }

        /** Some writers fill in the structures of other page types too; only the page's own counts. */
        private void readDetails(PageType type, ThriftReader in) {
            if (typeId >= 0 && type != declaredType()) {
                in.skip(Tags.STRUCT);
                return;
            }
            described = type;
            if (type == PageType.DATA_V2) {
                readV2(in);
            } else {
                readV1(in);
            }
        }

        private void readV1(ThriftReader in) {
            for (int tag = in.firstField(); tag != Tags.STOP; tag = in.nextField(tag)) {
                switch (tag) {
                    case Tags.DataPageHeader.NUM_VALUES -> valueCount = in.readInt();
                    case Tags.DataPageHeader.ENCODING -> encodingId = in.readInt();
                    case Tags.DataPageHeader.DEFINITION_ENCODING -> definitionEncoding = Encoding.of(in.readInt());
                    case Tags.DataPageHeader.REPETITION_ENCODING -> repetitionEncoding = Encoding.of(in.readInt());
                    default -> in.skip(tag);
                }
            }
        }

        private void readV2(ThriftReader in) {
            for (int tag = in.firstField(); tag != Tags.STOP; tag = in.nextField(tag)) {
                switch (tag) {
                    case Tags.DataPageHeaderV2.NUM_VALUES -> valueCount = in.readInt();
                    case Tags.DataPageHeaderV2.NUM_ROWS -> rowCount = in.readInt();
                    case Tags.DataPageHeaderV2.ENCODING -> encodingId = in.readInt();
                    case Tags.DataPageHeaderV2.DEFINITION_BYTES -> definitionBytes = in.readInt();
                    case Tags.DataPageHeaderV2.REPETITION_BYTES -> repetitionBytes = in.readInt();
                    case Tags.DataPageHeaderV2.COMPRESSED -> compressed = in.readBoolean();
                    default -> in.skip(tag);
                }
            }
        }

        private PageType declaredType() {
            return switch (typeId) {
                case Tags.PageType.DATA -> PageType.DATA;
                case Tags.PageType.DICTIONARY -> PageType.DICTIONARY;
                case Tags.PageType.DATA_V2 -> PageType.DATA_V2;
                default -> PageType.OTHER;
            };
        }

        PageHeader check(int headerSize) {
            PageType type = declaredType();
            if (typeId < 0 || type != described) {
                throw Failure.corrupt("a page header does not describe a page of its type");
            }
            if (uncompressedSize < 0 || compressedSize < 0) {
                throw Failure.corrupt("a page header has a missing or negative size");
            }
            boolean skipped = type == PageType.OTHER;
            if (!skipped && (valueCount < 0 || encodingId < 0 || (type == PageType.DATA_V2 && rowCount < 0))) {
                throw Failure.corrupt("a page header has a missing or negative count or encoding");
            }
            long levelBytes = (long) repetitionBytes + definitionBytes;
            if (repetitionBytes < 0 || definitionBytes < 0 || levelBytes > Math.min(uncompressedSize, compressedSize)) {
                throw Failure.corrupt("a page header declares levels that do not fit in the page");
            }
            return new PageHeader(
                    type,
                    uncompressedSize,
                    compressedSize,
                    hasChecksum,
                    checksum,
                    skipped ? 0 : valueCount,
                    skipped ? Encoding.PLAIN : Encoding.of(encodingId),
                    definitionEncoding,
                    repetitionEncoding,
                    rowCount,
                    repetitionBytes,
                    definitionBytes,
                    compressed,
                    headerSize);
        }
    }
}
