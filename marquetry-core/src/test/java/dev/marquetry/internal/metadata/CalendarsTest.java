package dev.marquetry.internal.metadata;

import static dev.marquetry.internal.metadata.KeyFixtures.copy;
import static dev.marquetry.internal.metadata.KeyFixtures.file;
import static dev.marquetry.internal.metadata.KeyFixtures.schema;
import static dev.marquetry.internal.metadata.KeyFixtures.texts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.parquet.footer.KeyValue;
import dev.marquetry.internal.schema.Schema;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CalendarsTest {
    private static final String VERSION = "org.apache.spark.version";
    private static final String LEGACY = "org.apache.spark.legacyDateTime";
    private static final String LEGACY_INT96 = "org.apache.spark.legacyINT96";
    private static final String ZONE = "org.apache.spark.timeZone";
    private static final Schema DATE = schema("optional int32 d (DATE);");
    private static final Schema INT96 = schema("optional int96 t;");
    private static final Schema NUMBER = schema("optional int32 n;");
    private static final Schema ALL = schema("optional int32 d (DATE); optional int96 t; optional int32 n;");

    @Test
    void refusesCalendarsThatDiffer() {
        FooterKeys modern = file("new.parquet", ALL, VERSION, "3.5.1");

        assertRefused(file("old.parquet", ALL, VERSION, "2.4.8").merge(modern), LEGACY);
        assertRefused(file("old.parquet", ALL, VERSION, "3.5.1", LEGACY, "").merge(modern), LEGACY);
        assertRefused(file("old.parquet", ALL, VERSION, "3.0.3").merge(modern), LEGACY_INT96);
        assertRefused(file("old.parquet", ALL, VERSION, "2.4.8").merge(file("new.parquet", ALL)), VERSION);
    }

    @Test
    void refusesZonesThatDiffer() {
        assertRefused(
                file("old.parquet", INT96, VERSION, "3.5.1", LEGACY_INT96, "", ZONE, "Asia/Tokyo")
                        .merge(file("new.parquet", INT96, VERSION, "3.5.1", LEGACY_INT96, "", ZONE, "UTC")),
                ZONE);
        assertRefused(
                file("old.parquet", INT96, "writer.time.zone", "Asia/Tokyo").merge(file("new.parquet", INT96)),
                "writer.time.zone");
        assertRefused(
                file("old.parquet", DATE, "writer.date.proleptic", "false")
                        .merge(file("new.parquet", DATE, "writer.date.proleptic", "true")),
                "writer.date.proleptic");
    }

    @Test
    void mergesVersionsWithOneCalendar() {
        assertCarried(
                file("a", ALL, VERSION, "3.2.0").merge(file("b", ALL, VERSION, "4.0.0")), Map.of(VERSION, "4.0.0"));
        assertCarried(
                file("a", DATE, VERSION, "3.0.0").merge(file("b", DATE, VERSION, "3.5.0")), Map.of(VERSION, "3.5.0"));
        assertCarried(
                file("a", DATE, VERSION, "2.4.8").merge(file("b", DATE, VERSION, "3.5.0", LEGACY, "", ZONE, "UTC")),
                Map.of(VERSION, "3.5.0", LEGACY, ""));
    }

    @Test
    void asksEachFileOnlyAboutTheValuesThatItHolds() {
        assertCarried(
                file("a", INT96, VERSION, "2.4.8").merge(file("b", DATE, VERSION, "3.5.0")),
                Map.of(VERSION, "3.5.0", LEGACY_INT96, ""));
        assertCarried(
                file("a", NUMBER, VERSION, "3.5.0", LEGACY, "").merge(file("b", DATE, VERSION, "3.4.0")),
                Map.of(VERSION, "3.5.0"));
        assertCarried(
                file("a", NUMBER, "writer.time.zone", "UTC").merge(file("b", INT96, "writer.time.zone", "Asia/Tokyo")),
                Map.of("writer.time.zone", "Asia/Tokyo"));
        FooterKeys empty = FooterKeys.of(List.of(KeyValue.of(VERSION, "2.4.8")), ALL, "a", 0);
        assertCarried(empty.merge(file("b", ALL, VERSION, "3.5.0")), Map.of(VERSION, "3.5.0"));
    }

    @Test
    void mergesAnyCalendarsIfTheOutputHasNoDates() {
        FooterKeys mixed = file("a", ALL, VERSION, "2.4.8").merge(file("b", ALL, VERSION, "3.5.0"));

        assertThat(texts(mixed.carry(copy(NUMBER)))).isEqualTo(Map.of(VERSION, "3.5.0"));
    }

    @Test
    void countsOtherWritersAsProleptic() {
        CarriedKeys carried =
                file("spark", ALL, VERSION, "3.5.0").merge(file("pyarrow", ALL)).carry(copy(ALL));
        assertThat(texts(carried)).isEqualTo(Map.of(VERSION, "3.5.0"));
        assertThat(carried.notes())
                .singleElement()
                .asString()
                .contains("proleptic")
                .endsWith("pyarrow");

        FooterKeys besideOld = file("spark", NUMBER, VERSION, "2.4.8").merge(file("pyarrow", ALL));
        assertThat(texts(besideOld.carry(copy(ALL)))).isEqualTo(Map.of(VERSION, "3.1.0"));
    }

    @Test
    void addsNothingToOneFilesKeys() {
        assertCarried(file("a", ALL), Map.of());
        assertCarried(file("a", ALL, VERSION, "2.4.8"), Map.of(VERSION, "2.4.8"));
        assertCarried(file("a", ALL, "writer.time.zone", "CET"), Map.of("writer.time.zone", "CET"));
    }

    private static void assertRefused(FooterKeys keys, String key) {
        assertThatThrownBy(() -> keys.carry(copy(ALL)))
                .isInstanceOf(Failure.class)
                .hasMessageContainingAll(key, "old.parquet", "new.parquet");
    }

    private static void assertCarried(FooterKeys keys, Map<String, String> expected) {
        CarriedKeys carried = keys.carry(copy(ALL));
        assertThat(texts(carried)).isEqualTo(expected);
        assertThat(carried.notes()).isEmpty();
    }
}
