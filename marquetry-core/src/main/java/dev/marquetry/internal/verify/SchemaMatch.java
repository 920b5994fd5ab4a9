package dev.marquetry.internal.verify;

import dev.marquetry.internal.dataset.Dataset;
import dev.marquetry.internal.dataset.FolderKey;
import dev.marquetry.internal.logical.Meaning;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.ColumnNames;
import dev.marquetry.internal.schema.Field;
import dev.marquetry.internal.schema.LogicalType;
import dev.marquetry.internal.schema.Schema;
import dev.marquetry.internal.schema.SchemaElement;
import dev.marquetry.internal.source.Source;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Pairs the columns of two schemas by name, chooses how each pair is compared, and says how the schemas differ. */
final class SchemaMatch {
    private final Schema beforeSchema;
    private final Schema afterSchema;
    private final List<Operand> before = new ArrayList<>();
    private final List<Operand> after = new ArrayList<>();
    private final List<Remark> remarks = new ArrayList<>();
    private final BitSet beforeKeys;
    private final BitSet afterKeys;

    SchemaMatch(Source first, Dataset second) {
        beforeSchema = first.schema();
        afterSchema = second.schema();
        beforeKeys = first instanceof Dataset dataset ? keyColumns(dataset) : new BitSet();
        afterKeys = keyColumns(second);
        // Where a name occurs twice, the first goes with the first.
        Map<List<String>, Deque<Position>> unmatched = new LinkedHashMap<>();
        for (Position position : Position.of(afterSchema)) {
            unmatched
                    .computeIfAbsent(position.path(), path -> new ArrayDeque<>(1))
                    .add(position);
        }
        for (Position position : Position.of(beforeSchema)) {
            Deque<Position> namesakes = unmatched.get(position.path());
            if (namesakes == null || namesakes.isEmpty()) {
                remark(Remark.Kind.SCHEMA, position.column(), "is missing after");
            } else {
                pair(position, namesakes.remove());
            }
        }
        unmatched.values().forEach(left -> left.forEach(position -> added(position.column())));
        remarkOnColumnOrder();
    }

    List<Operand> before() {
        return before;
    }

    /** The partner of each of {@link #before}. */
    List<Operand> after() {
        return after;
    }

    List<Remark> remarks() {
        return remarks;
    }

    private void pair(Position first, Position second) {
        Column ours = first.column();
        Column theirs = second.column();
        ValueForm ourForm;
        ValueForm theirForm;
        if (isKey(theirs, afterKeys) && needsRespelling(theirs, ours)) {
            ourForm = ValueForm.EXACT;
            theirForm = ValueForm.respelled(theirs, ours);
        } else if (isKey(ours, beforeKeys) && needsRespelling(ours, theirs)) {
            ourForm = ValueForm.respelled(ours, theirs);
            theirForm = ValueForm.EXACT;
        } else if (ValueForm.comparable(ours, theirs)) {
            ourForm = ValueForm.of(ours, theirs);
            theirForm = ValueForm.of(theirs, ours);
        } else {
            remark(Remark.Kind.SCHEMA, ours, change(ours.element(), theirs.element()) + ", so it is not compared");
            return;
        }
        before.add(first.in(ourForm));
        after.add(second.in(theirForm));
        String difference = difference(ours, theirs);
        if (difference != null) {
            boolean shifts = shiftsZone(ours, theirs) && !isKey(ours, beforeKeys) && !isKey(theirs, afterKeys);
            remark(shifts ? Remark.Kind.SCHEMA : Remark.Kind.REPRESENTATION, ours, difference);
        }
    }

    /** A folder's name has no type but the one that was guessed for it, and its text may spell a UUID, bytes or a float. */
    private static boolean needsRespelling(Column key, Column partner) {
        return !ValueForm.comparable(key, partner)
                || (Meaning.of(key) == Meaning.TEXT && Meaning.of(partner) != Meaning.TEXT)
                || (Meaning.of(key) == Meaning.FLOAT
                        && Meaning.of(partner) == Meaning.FLOAT
                        && key.typeLength() > partner.typeLength());
    }

    /** Another tool's folder for a transform, such as the month of a timestamp, reads as a column. */
    private void added(Column column) {
        if (isKey(column, afterKeys)) {
            remark(Remark.Kind.REPRESENTATION, column, "is only in the folder names after");
        } else {
            remark(Remark.Kind.SCHEMA, column, "is new after");
        }
    }

    private void remarkOnColumnOrder() {
        int last = -1;
        for (Operand operand : after) {
            if (operand.column().index() < last) {
                remarks.add(new Remark(Remark.Kind.REPRESENTATION, null, "the columns are in another order"));
                return;
            }
            last = operand.column().index();
        }
    }

    private @Nullable String difference(Column ours, Column theirs) {
        if (!readAlike(ours.element(), theirs.element())) {
            return change(ours.element(), theirs.element());
        }
        if (!ours.path().equals(theirs.path())) {
            return "is spelled " + ColumnNames.quote(theirs.path()) + " after";
        }
        Field ourGroup = beforeSchema.root();
        Field theirGroup = afterSchema.root();
        for (int depth = 1; depth < ours.path().size(); depth++) {
            ourGroup = childWith(ourGroup, ours);
            theirGroup = childWith(theirGroup, theirs);
            if (!readAlike(ourGroup.element(), theirGroup.element())) {
                return "lies in " + ColumnNames.quote(ourGroup.path()) + ", which "
                        + change(ourGroup.element(), theirGroup.element());
            }
        }
        return ours.element().equals(theirs.element()) ? null : "has the same type, annotated in another way";
    }

    /** Equal elements are not described, which takes tens of milliseconds to link. */
    private static boolean readAlike(SchemaElement ours, SchemaElement theirs) {
        return ours.equals(theirs) || ours.describe().equals(theirs.describe());
    }

    private void remark(Remark.Kind kind, Column column, String rest) {
        remarks.add(Remark.about(kind, column, rest));
    }

    private static Field childWith(Field group, Column column) {
        int low = 0;
        int high = group.children().size() - 1;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (group.children().get(middle).endColumn() > column.index()) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return group.children().get(low);
    }

    /** Whether instants became wall-clock readings, or the reverse. INT96 and a ConvertedType cannot say which they are. */
    private static boolean shiftsZone(Column ours, Column theirs) {
        return ours.element().annotation() != null
                && theirs.element().annotation() != null
                && ours.element().logicalType() instanceof LogicalType.Timestamp first
                && theirs.element().logicalType() instanceof LogicalType.Timestamp second
                && first.utc() != second.utc();
    }

    private static BitSet keyColumns(Dataset dataset) {
        BitSet columns = new BitSet();
        for (FolderKey key : dataset.folderKeys()) {
            if (key.column() >= 0 && !key.kept()) {
                columns.set(key.column());
            }
        }
        return columns;
    }

    private static boolean isKey(Column column, BitSet keys) {
        return keys.get(column.index());
    }

    private static String change(SchemaElement ours, SchemaElement theirs) {
        return "is " + ours.describe() + " before and " + theirs.describe() + " after";
    }
}
