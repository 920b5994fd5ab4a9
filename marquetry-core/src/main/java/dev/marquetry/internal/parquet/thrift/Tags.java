package dev.marquetry.internal.parquet.thrift;

/**
 * The fields of Parquet's Thrift structures. A tag is a field's id times {@link #ID} plus its wire type, so that one
 * {@code switch} checks both: a field of an unexpected type is skipped like an unknown one, as Thrift prescribes.
 */
@SuppressWarnings("InterfaceWithOnlyStatics") // Namespaces for constants, which the compiler inlines.
public final class Tags {
    /** Ends a structure. */
    public static final int STOP = 0;

    public static final int BOOL = 1;
    /** On the wire, a boolean field's type is its value. */
    static final int FALSE = 2;

    public static final int I8 = 3;
    public static final int I16 = 4;
    public static final int I32 = 5;
    public static final int I64 = 6;
    static final int DOUBLE = 7;
    public static final int BINARY = 8;
    public static final int LIST = 9;
    static final int SET = 10;
    static final int MAP = 11;
    public static final int STRUCT = 12;
    static final int UUID = 13;

    public static final int ID = 16;

    private Tags() {}

    public interface FileMetaData {
        int VERSION = ID + I32;
        int SCHEMA = 2 * ID + LIST;
        int NUM_ROWS = 3 * ID + I64;
        int ROW_GROUPS = 4 * ID + LIST;
        int KEY_VALUES = 5 * ID + LIST;
        int CREATED_BY = 6 * ID + BINARY;
        int COLUMN_ORDERS = 7 * ID + LIST;
        int ENCRYPTION_ALGORITHM = 8 * ID + STRUCT;
    }

    public interface SchemaElement {
        int TYPE = ID + I32;
        int TYPE_LENGTH = 2 * ID + I32;
        int REPETITION = 3 * ID + I32;
        int NAME = 4 * ID + BINARY;
        int NUM_CHILDREN = 5 * ID + I32;
        int CONVERTED_TYPE = 6 * ID + I32;
        int SCALE = 7 * ID + I32;
        int PRECISION = 8 * ID + I32;
        int FIELD_ID = 9 * ID + I32;
        int LOGICAL_TYPE = 10 * ID + STRUCT;
    }

    /** A union. */
    public interface LogicalType {
        int STRING = ID + STRUCT;
        int MAP_TYPE = 2 * ID + STRUCT;
        int LIST_TYPE = 3 * ID + STRUCT;
        int ENUM = 4 * ID + STRUCT;
        int DECIMAL = 5 * ID + STRUCT;
        int DATE = 6 * ID + STRUCT;
        int TIME = 7 * ID + STRUCT;
        int TIMESTAMP = 8 * ID + STRUCT;
        int INTEGER = 10 * ID + STRUCT;
        int UNKNOWN = 11 * ID + STRUCT;
        int JSON = 12 * ID + STRUCT;
        int BSON = 13 * ID + STRUCT;
        int UUID_TYPE = 14 * ID + STRUCT;
        int FLOAT16 = 15 * ID + STRUCT;
        int VARIANT = 16 * ID + STRUCT;
        int GEOMETRY = 17 * ID + STRUCT;
        int GEOGRAPHY = 18 * ID + STRUCT;
        int FILE = 19 * ID + STRUCT;
    }

    public interface DecimalType {
        int SCALE = ID + I32;
        int PRECISION = 2 * ID + I32;
    }

    /** Also the fields of TimestampType. */
    public interface TimeType {
        int UTC = ID + BOOL;
        int UNIT = 2 * ID + STRUCT;
    }

    /** A union. */
    public interface TimeUnit {
        int MILLIS = ID + STRUCT;
        int MICROS = 2 * ID + STRUCT;
        int NANOS = 3 * ID + STRUCT;
    }

    public interface IntType {
        int BIT_WIDTH = ID + I8;
        int SIGNED = 2 * ID + BOOL;
    }

    /** A union. */
    public interface ColumnOrder {
        int TYPE_ORDER = ID + STRUCT;
        int IEEE_754_TOTAL_ORDER = 2 * ID + STRUCT;
        int INT96_TIMESTAMP_ORDER = 3 * ID + STRUCT;
    }

    public interface KeyValue {
        int KEY = ID + BINARY;
        int VALUE = 2 * ID + BINARY;
    }

    public interface RowGroup {
        int COLUMNS = ID + LIST;
        int TOTAL_BYTE_SIZE = 2 * ID + I64;
        int NUM_ROWS = 3 * ID + I64;
        int SORTING_COLUMNS = 4 * ID + LIST;
        int FILE_OFFSET = 5 * ID + I64;
        int TOTAL_COMPRESSED_SIZE = 6 * ID + I64;
    }

    public interface SortingColumn {
        int COLUMN = ID + I32;
        int DESCENDING = 2 * ID + BOOL;
        int NULLS_FIRST = 3 * ID + BOOL;
    }

    public interface ColumnChunk {
        int FILE_PATH = ID + BINARY;
        int FILE_OFFSET = 2 * ID + I64;
        int META_DATA = 3 * ID + STRUCT;
        int OFFSET_INDEX_OFFSET = 4 * ID + I64;
        int OFFSET_INDEX_LENGTH = 5 * ID + I32;
        int COLUMN_INDEX_OFFSET = 6 * ID + I64;
        int COLUMN_INDEX_LENGTH = 7 * ID + I32;
        int CRYPTO_METADATA = 8 * ID + STRUCT;
    }

    public interface ColumnMetaData {
        int TYPE = ID + I32;
        int ENCODINGS = 2 * ID + LIST;
        int PATH = 3 * ID + LIST;
        int CODEC = 4 * ID + I32;
        int NUM_VALUES = 5 * ID + I64;
        int UNCOMPRESSED_SIZE = 6 * ID + I64;
        int COMPRESSED_SIZE = 7 * ID + I64;
        int KEY_VALUES = 8 * ID + LIST;
        int DATA_PAGE_OFFSET = 9 * ID + I64;
        int DICTIONARY_PAGE_OFFSET = 11 * ID + I64;
        int STATISTICS = 12 * ID + STRUCT;
        int ENCODING_STATS = 13 * ID + LIST;
        int BLOOM_FILTER_OFFSET = 14 * ID + I64;
        int BLOOM_FILTER_LENGTH = 15 * ID + I32;
        int SIZE_STATISTICS = 16 * ID + STRUCT;
    }

    public interface Statistics {
        int OLD_MAX = ID + BINARY;
        int OLD_MIN = 2 * ID + BINARY;
        int NULL_COUNT = 3 * ID + I64;
        int MAX = 5 * ID + BINARY;
        int MIN = 6 * ID + BINARY;
        int MAX_EXACT = 7 * ID + BOOL;
        int MIN_EXACT = 8 * ID + BOOL;
        int NAN_COUNT = 9 * ID + I64;
    }

    public interface SizeStatistics {
        int UNENCODED_BYTES = ID + I64;
    }

    public interface PageEncodingStats {
        int PAGE_TYPE = ID + I32;
        int ENCODING = 2 * ID + I32;
        int COUNT = 3 * ID + I32;
    }

    public interface OffsetIndex {
        int PAGE_LOCATIONS = ID + LIST;
    }

    public interface PageLocation {
        int OFFSET = ID + I64;
        int SIZE = 2 * ID + I32;
        int FIRST_ROW = 3 * ID + I64;
    }

    public interface ColumnIndex {
        int NULL_PAGES = ID + LIST;
        int MIN_VALUES = 2 * ID + LIST;
        int MAX_VALUES = 3 * ID + LIST;
        int BOUNDARY_ORDER = 4 * ID + I32;
        int NULL_COUNTS = 5 * ID + LIST;
        int NAN_COUNTS = 8 * ID + LIST;
    }

    public interface PageHeader {
        int TYPE = ID + I32;
        int UNCOMPRESSED_SIZE = 2 * ID + I32;
        int COMPRESSED_SIZE = 3 * ID + I32;
        int CRC = 4 * ID + I32;
        int DATA = 5 * ID + STRUCT;
        int DICTIONARY = 7 * ID + STRUCT;
        int DATA_V2 = 8 * ID + STRUCT;
    }

    /** A DictionaryPageHeader starts with the same two fields. */
    public interface DataPageHeader {
        int NUM_VALUES = ID + I32;
        int ENCODING = 2 * ID + I32;
        int DEFINITION_ENCODING = 3 * ID + I32;
        int REPETITION_ENCODING = 4 * ID + I32;
    }

    public interface DataPageHeaderV2 {
        int NUM_VALUES = ID + I32;
        int NUM_ROWS = 3 * ID + I32;
        int ENCODING = 4 * ID + I32;
        int DEFINITION_BYTES = 5 * ID + I32;
        int REPETITION_BYTES = 6 * ID + I32;
        int COMPRESSED = 7 * ID + BOOL;
    }

    /** The values of the PageType enum. */
    public interface PageType {
        int DATA = 0;
        int DICTIONARY = 2;
        int DATA_V2 = 3;
    }
}
