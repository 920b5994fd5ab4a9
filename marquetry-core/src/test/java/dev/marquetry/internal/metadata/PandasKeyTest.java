package dev.marquetry.internal.metadata;

import static dev.marquetry.internal.metadata.KeyFixtures.column;
import static dev.marquetry.internal.metadata.KeyFixtures.copy;
import static dev.marquetry.internal.metadata.KeyFixtures.file;
import static dev.marquetry.internal.metadata.KeyFixtures.json;
import static dev.marquetry.internal.metadata.KeyFixtures.pandas;
import static dev.marquetry.internal.metadata.KeyFixtures.range;
import static dev.marquetry.internal.metadata.KeyFixtures.schema;
import static dev.marquetry.internal.metadata.KeyFixtures.sort;
import static dev.marquetry.internal.metadata.KeyFixtures.split;
import static dev.marquetry.internal.metadata.KeyFixtures.texts;
import static dev.marquetry.internal.metadata.KeyFixtures.tree;
import static org.assertj.core.api.Assertions.assertThat;

import dev.marquetry.internal.schema.Schema;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class PandasKeyTest {
    private static final Schema A = schema("optional int64 a;");
    private static final Schema AB = schema("optional int64 a; optional int64 b;");
    private static final String COLUMN_A = column("a", "int64", "int64");
    private static final String COLUMN_B = column("b", "int64", "Int64");

    @Test
    void keepsALabelledRangeOnlyWhileRowsKeepTheirNumbers() {
        String pandas = pandas(range(100, 1100), COLUMN_A);
        FooterKeys keys = file("a", A, "pandas", pandas);

        assertThat(texts(keys.carry(copy(A)))).containsEntry("pandas", pandas);
        for (CarriedKeys carried : List.of(
                keys.carry(sort(A)),
                keys.carry(split(A)),
                keys.carry(new Rewrite(A, false, true, false)),
                keys.merge(keys).carry(copy(A)))) {
            assertThat(tree(carried, "pandas")).isEqualTo(tree(pandas("", COLUMN_A)));
            assertThat(carried.notes()).singleElement().asString().contains("range index");
        }
    }

    @Test
    void dropsANamedRangeAndKeepsAllElseAsSpelled() {
        String rest =
                "'columns': [], 'attributes': {'x':1.10000000000000000001,'y':NaN,'z':'\\u00e9é'}, 'n': 1e3, 'b': true}";
        String named = json("{'index_columns': [" + range(0, 5).replace("null", "'id'") + "], " + rest);

        assertThat(texts(file("a", A, "pandas", named).carry(sort(A))))
                .containsEntry("pandas", json("{'index_columns': [], " + rest));
    }

    @Test
    void unordersCategoriesInJsonWithoutSpaces() {
        String pandas = json("{'index_columns':[],'columns':[{'name':'a','pandas_type':'categorical',"
                + "'numpy_type':'int8','metadata':{'ordered':true}}]}");
        CarriedKeys carried = file("a", A, "pandas", pandas).carry(sort(A));

        assertThat(tree(carried, "pandas")).isEqualTo(tree(pandas.replace("true", "false")));
        assertThat(carried.notes()).singleElement().asString().contains("no longer marked as ordered");
    }

    @Test
    void mergesDefaultRangesSilently() {
        CarriedKeys carried = file("a", A, "pandas", pandas(range(0, 5), COLUMN_A))
                .merge(file("b", AB, "pandas", pandas(range(0, 7), COLUMN_A, COLUMN_B)))
                .carry(sort(AB));

        assertThat(tree(carried, "pandas")).isEqualTo(tree(pandas("", COLUMN_A, COLUMN_B)));
        assertThat(carried.notes()).isEmpty();
    }

    @Test
    void keepsIndexColumnsWhileTheyAreThereAndAgreed() {
        FooterKeys keys = file("a", AB, "pandas", pandas("'a', 'b'", COLUMN_A, COLUMN_B));

        assertThat(tree(keys.carry(sort(A)), "pandas")).isEqualTo(tree(pandas("'a'", COLUMN_A)));
        CarriedKeys mixed = keys.merge(file("b", AB, "pandas", pandas("'b'", COLUMN_A, COLUMN_B)))
                .carry(copy(AB));
        assertThat(tree(mixed, "pandas")).isEqualTo(tree(pandas("", COLUMN_A, COLUMN_B)));
        assertThat(mixed.notes()).singleElement().asString().endsWith("pandas index_columns");
    }

    @Test
    void widensNumbersAndKeepsThemNullable() {
        CarriedKeys carried = file(
                        "a", schema("optional int32 a;"), "pandas", pandas("", column("a", "int32", "Int32")))
                .merge(file("b", A, "pandas", pandas("", COLUMN_A)))
                .carry(copy(A));

        assertThat(tree(carried, "pandas")).isEqualTo(tree(pandas("", column("a", "int64", "Int64"))));
    }

    @Test
    void bringsAColumnBackFromFolderNames() {
        String pandas = pandas("", COLUMN_A, COLUMN_B);
        CarriedKeys partitioned =
                file("a", AB, "pandas", pandas).carry(new Rewrite(A, false, false, true, Set.of("b"), Map.of()));
        assertThat(tree(partitioned, "pandas").get("columns")).containsExactly(tree(COLUMN_A));

        assertThat(tree(FooterKeys.of(partitioned.keys(), A, "b=1/a", 1).carry(copy(AB)), "pandas"))
                .isEqualTo(tree(pandas));
    }
}
