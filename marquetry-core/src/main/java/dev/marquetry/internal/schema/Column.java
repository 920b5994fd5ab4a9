package dev.marquetry.internal.schema;

import java.util.List;
import java.util.Objects;

/** A leaf of a schema: what one column chunk of each row group stores. */
public record Column(int index, List<String> path, SchemaElement element, int maxDefinition, int maxRepetition) {
    public PhysicalType type() {
        return Objects.requireNonNull(element.type());
    }

    /** The bytes of one PLAIN value, or 0 for BYTE_ARRAY and BOOLEAN. */
    public int typeLength() {
        return switch (type()) {
            case BOOLEAN, BYTE_ARRAY -> 0;
            case INT32, FLOAT -> 4;
            case INT64, DOUBLE -> 8;
            case INT96 -> 12;
            case FIXED_LEN_BYTE_ARRAY -> Objects.requireNonNull(element.typeLength());
        };
    }

    /** The path joined by dots. {@link ColumnNames#quote} spells it as users must type it. */
    public String name() {
        return String.join(".", path);
    }

    /** An annotation that does not fit the physical type leaves the order undefined. */
    public SortOrder order() {
        LogicalType meaning = element.logicalType();
        if (meaning instanceof LogicalType.None || meaning instanceof LogicalType.AlwaysNull) {
            return physicalOrder();
        }
        return switch (type()) {
            case INT32, INT64 -> integerOrder(meaning);
            case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> binaryOrder(meaning);
            case BOOLEAN, INT96, FLOAT, DOUBLE -> SortOrder.UNDEFINED;
        };
    }

    private SortOrder physicalOrder() {
        return switch (type()) {
            case BOOLEAN, INT32, INT64 -> SortOrder.SIGNED;
            case INT96 -> SortOrder.INT96;
            case FLOAT -> SortOrder.FLOAT;
            case DOUBLE -> SortOrder.DOUBLE;
            case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> SortOrder.BYTES;
        };
    }

    private static SortOrder integerOrder(LogicalType meaning) {
        if (meaning instanceof LogicalType.Int integer) {
            return integer.signed() ? SortOrder.SIGNED : SortOrder.UNSIGNED;
        }
        boolean signed = meaning instanceof LogicalType.Decimal
                || meaning instanceof LogicalType.Date
                || meaning instanceof LogicalType.Timestamp
                || meaning instanceof LogicalType.Time;
        return signed ? SortOrder.SIGNED : SortOrder.UNDEFINED;
    }

    private SortOrder binaryOrder(LogicalType meaning) {
        if (meaning instanceof LogicalType.Text
                || meaning instanceof LogicalType.Enum
                || meaning instanceof LogicalType.Json
                || meaning instanceof LogicalType.Bson
                || meaning instanceof LogicalType.Uuid) {
            return SortOrder.BYTES;
        }
        if (meaning instanceof LogicalType.Decimal) {
            return SortOrder.DECIMAL;
        }
        return meaning instanceof LogicalType.Float16 && typeLength() == 2 ? SortOrder.FLOAT16 : SortOrder.UNDEFINED;
    }
}
