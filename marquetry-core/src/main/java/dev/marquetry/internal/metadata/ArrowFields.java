package dev.marquetry.internal.metadata;

import dev.marquetry.internal.column.Categories;
import dev.marquetry.internal.parquet.footer.KeyValue;
import dev.marquetry.internal.schema.LogicalType;
import dev.marquetry.internal.schema.PhysicalType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.arrow.flatbuf.TimeUnit;
import org.apache.arrow.flatbuf.Type;
import org.jspecify.annotations.Nullable;

/**
 * Gives each field of the output its Arrow field. Parquet's schema decides the names, the nesting and what may be
 * null; the files' Arrow schemas add what Parquet cannot say, wherever they agree and it still fits.
 */
final class ArrowFields {
    private static final String NAME = "name";
    private static final String TYPE = "type";
    private static final String ZONE = "zone";
    private static final String INDEX = "index";
    private static final String ORDERED = "ordered";
    private static final String EXTENSION = "ARROW:extension:";
    private static final Description NOTHING = new Description();

    private final boolean inEveryFile;
    private final Change change;

    ArrowFields(boolean inEveryFile, Change change) {
        this.inEveryFile = inEveryFile;
        this.change = change;
    }

    static Description describe(ArrowField field, String file) {
        return describe(field, true, file);
    }

    /** Writers name the parts of lists and maps as they please, so those go by position. */
    private static Description describe(ArrowField field, boolean byName, String file) {
        Description description = new Description();
        KeyValues.put(field.metadata(), description, file);
        description.put(NAME, field.name(), file);
        description.put(TYPE, field.type().text(), file);
        if (field.zone() != null) {
            description.put(ZONE, field.zone(), file);
        }
        if (field.dictionary() != null) {
            description.put(INDEX, field.dictionary().index().text(), file);
        }
        description.put(
                ORDERED,
                String.valueOf(field.dictionary() != null && field.dictionary().ordered()),
                file);
        for (int i = 0; i < field.children().size(); i++) {
            ArrowField child = field.children().get(i);
            // A column of nothing but nulls says nothing of the type that it has in other files.
            if (child.type().id() != Type.Null || !child.metadata().isEmpty()) {
                boolean struct =
                        child.type().id() == Type.Struct_ && field.type().id() != Type.Map;
                description.putChild(byName ? child.name() : String.valueOf(i), describe(child, struct, file));
            }
        }
        return description;
    }

    /** Readers fail on more categories than the index can count, and each input row group may bring its own. */
    static boolean mayOutgrow(ArrowType index, Categories categories) {
        int valueBits = index.second() != 0 ? index.first() - 1 : index.first();
        return index.first() < Integer.SIZE && categories.count() >= 1L << valueBits;
    }

    /** Adds the field's columns that are categories of text or bytes, the only kind that Arrow's readers restore. */
    static void findCategories(
            @Nullable Description known, LogicalField field, boolean inEveryFile, Map<Integer, Boolean> columns) {
        if (known == null) {
            return;
        }
        if (field.element().type() == PhysicalType.BYTE_ARRAY && known.claim(INDEX) != null) {
            columns.put(field.firstColumn(), inEveryFile && "true".equals(known.agreed(ORDERED)));
        }
        Description parent = field.kind() == LogicalField.Kind.MAP ? child(known, "0") : known;
        for (int i = 0; i < field.children().size(); i++) {
            LogicalField part = field.children().get(i);
            String name = field.kind() == LogicalField.Kind.STRUCT ? part.name() : String.valueOf(i);
            findCategories(parent.child(name), part, inEveryFile, columns);
        }
    }

    static boolean hasOneType(Description known) {
        return known.agreed(TYPE) != null;
    }

    ArrowField setAside(String name, Description known) {
        ArrowType type = ArrowType.parse(known.highest(TYPE, ""));
        return new ArrowField(
                name,
                true,
                type,
                known.agreed(ZONE),
                dictionary(known, name, Categories.UNKNOWN),
                KeyValues.agreed(known),
                List.of());
    }

    List<ArrowField> mendAll(Description struct, List<LogicalField> fields) {
        List<ArrowField> mended = new ArrayList<>();
        for (LogicalField field : fields) {
            mended.add(mend(child(struct, field.name()), field.name(), field));
        }
        return mended;
    }

    private ArrowField mend(Description known, String name, LogicalField field) {
        ArrowType type = type(known, field);
        List<ArrowField> children = switch (field.kind()) {
            case LEAF -> List.of();
            case STRUCT -> mendAll(known, field.children());
            case LIST -> mendParts(known, field);
            case MAP -> {
                Description entries = child(known, "0");
                yield List.of(new ArrowField(
                        entries.highest(NAME, "entries"),
                        false,
                        ArrowType.of(Type.Struct_),
                        null,
                        null,
                        KeyValues.agreed(entries),
                        mendParts(entries, field)));
            }
        };
        List<KeyValue> metadata = new ArrayList<>();
        for (KeyValue entry : KeyValues.agreed(known)) {
            if (!entry.key().startsWith(EXTENSION) || keepsExtension(known, type, children)) {
                metadata.add(entry);
            } else {
                change.note("Dropped the Arrow extension type of changed columns", field.name());
            }
        }
        for (String key : KeyValues.disputed(known)) {
            change.noteDisputed(key + " of column " + field.name());
        }
        Integer id = field.element().fieldId();
        if (id != null && metadata.stream().noneMatch(entry -> entry.key().equals(ArrowField.FIELD_ID))) {
            metadata.add(KeyValue.of(ArrowField.FIELD_ID, id.toString()));
        }
        return new ArrowField(
                name,
                field.optional(),
                type,
                type.id() == Type.Timestamp ? zone(known, field) : null,
                field.kind() == LogicalField.Kind.LEAF
                        ? dictionary(known, field.name(), change.categories(field.firstColumn()))
                        : null,
                metadata,
                children);
    }

    private List<ArrowField> mendParts(Description known, LogicalField field) {
        List<ArrowField> parts = new ArrayList<>();
        for (LogicalField part : field.children()) {
            Description knownPart = child(known, String.valueOf(parts.size()));
            parts.add(mend(knownPart, knownPart.highest(NAME, part.name()), part));
        }
        return parts;
    }

    private ArrowType type(Description known, LogicalField field) {
        Claim claim = known.claim(TYPE);
        if (claim == null) {
            return ArrowType.inferred(field);
        }
        ArrowType low = ArrowType.parse(claim.low());
        ArrowType high = ArrowType.parse(claim.high());
        if (!claim.agreed() && (low.id() == Type.Duration || high.id() == Type.Duration)) {
            // Parquet stores a duration as a bare integer, so only this key gives its unit.
            throw claim.refusal(
                    "the type of column " + field.name() + " in the footer key ARROW:schema", words(low), words(high));
        }
        // Files without the key make no promise on the length of lists, the order of keys or a coarser unit of time.
        ArrowType inferred = ArrowType.inferred(field);
        boolean time = (low.id() == Type.Time || low.id() == Type.Timestamp) && low.id() == inferred.id();
        boolean promises =
                low.id() == Type.FixedSizeList || low.id() == Type.Map || (time && low.first() < inferred.first());
        if (low.id() == Type.FixedSizeList && known.isSometimesAbsent()) {
            return inferred; // pyarrow cannot read a null one.
        }
        return claim.agreed() && low.fits(field) && (inEveryFile || !promises) ? low : inferred;
    }

    private static String words(ArrowType type) {
        boolean duration = type.id() == Type.Duration && type.first() >= 0 && type.first() < TimeUnit.names.length;
        return duration ? "Duration(" + TimeUnit.name(type.first()) + ")" : Type.name(type.id());
    }

    private @Nullable String zone(Description known, LogicalField field) {
        LogicalType meaning = field.element().logicalType();
        String zone = known.agreed(ZONE);
        if (zone == null && known.claim(ZONE) != null) {
            change.note(
                    "Time zones differ between the input files, so the same instants are shown in UTC", field.name());
            return "UTC";
        }
        // A zone beside a local timestamp is what the oldest writers left, and is kept.
        return zone == null && meaning instanceof LogicalType.Timestamp timestamp && timestamp.utc() ? "UTC" : zone;
    }

    private ArrowField.@Nullable Dictionary dictionary(Description known, String column, Categories categories) {
        if (known.highest(ORDERED, "").equals("true") && !categories.ordered()) {
            change.noteUnordered(column);
        }
        Claim claim = known.claim(INDEX);
        if (claim == null) {
            return null;
        }
        ArrowType index = ArrowType.parse(claim.low());
        boolean widens = !claim.agreed() || mayOutgrow(index, categories);
        return new ArrowField.Dictionary(
                0, widens ? ArrowType.integer(Integer.SIZE, index.second() != 0) : index, categories.ordered());
    }

    /** An extension type checks its storage and its parameters, and its reader fails if they are not as it left them. */
    private static boolean keepsExtension(Description known, ArrowType type, List<ArrowField> children) {
        for (String key : KeyValues.disputed(known)) {
            if (key.startsWith(EXTENSION)) {
                return false;
            }
        }
        return sameStorage(known, type, children);
    }

    private static boolean sameStorage(Description known, ArrowType type, List<ArrowField> children) {
        if (!type.text().equals(known.agreed(TYPE)) || children.size() != known.childCount()) {
            return false;
        }
        for (int i = 0; i < children.size(); i++) {
            ArrowField child = children.get(i);
            Description named = known.child(child.name());
            if (!sameStorage(named == null ? child(known, String.valueOf(i)) : named, child.type(), child.children())) {
                return false;
            }
        }
        return true;
    }

    private static Description child(Description parent, String name) {
        return Objects.requireNonNullElse(parent.child(name), NOTHING);
    }
}
