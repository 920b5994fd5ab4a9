package dev.marquetry.internal.dataset;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProjectionTest {
    @TempDir
    Path folder;

    private String file = "";

    @BeforeEach
    void write() {
        file = Samples.write(folder.resolve("a.parquet"), """
                required int32 id; optional int32 user_a; optional int32 user_b;
                optional group s { optional int32 a; optional int32 b; }
                optional group m (MAP) { repeated group key_value { required int32 key;
                    optional group value { optional int32 p; optional int32 q; } } }
                optional group v (VARIANT(1)) { required binary metadata; optional binary value; }
                """, Map.of("id", 1, "user_b", 2, "s", Map.of("b", 3)));
    }

    private Samples.Contents choose(String... columns) {
        return Samples.read(new DatasetRequest(List.of(file), List.of(columns), null, null));
    }

    @Test
    void namesPatternsAndExclusions() {
        assertThat(choose("s.b", "user_*", "ID", "!user_a").columns())
                .containsExactly(
                        Map.entry("s.b", List.of("0:2:3")),
                        Map.entry("user_b", List.of("2")),
                        Map.entry("id", List.of("1")));
        assertThat(choose("!?", "!user_*").columns()).containsOnlyKeys("id");
        assertThat(choose("*.a").columns()).containsOnlyKeys("s.a");
        assertThat(choose("id").dataset().dropsColumns()).isTrue();
        assertThat(choose("v", "*").dataset().dropsColumns()).isFalse();
    }

    @Test
    void mapsAndVariantsAreNotSplit() {
        assertThat(choose("m.key_value.value.q", "v.value").columns())
                .containsOnlyKeys("m.key_value.key", "m.key_value.value.q", "v.metadata", "v.value");
        assertThat(choose("m.key_value.key").columns()).hasSize(3);
        assertThatThrownBy(() -> choose("!v.metadata")).hasMessageContaining("v is a VARIANT");
        assertThatThrownBy(() -> choose("!m.key_value.key")).hasMessageContaining("m is a map");
        assertThatThrownBy(() -> choose("!m.key_value.value")).hasMessageContaining("m is a map");
    }

    @Test
    void mistakesAreRefused() {
        assertThatThrownBy(() -> choose("usr_a")).hasMessageContaining("the nearest name is user_a");
        assertThatThrownBy(() -> choose("z*")).hasMessageContaining("no column matches z*");
        assertThatThrownBy(() -> choose("!*")).hasMessageContaining("leaves no column");
        assertThatThrownBy(() -> Samples.read(new DatasetRequest(List.of(file), List.of(), null, "ID")))
                .hasMessageContaining("is already a column");
    }

    @Test
    void theSourceColumnHoldsEachRowsFile() {
        String other =
                Samples.write(folder.resolve("b.parquet"), "required int32 id;", Map.of("id", 2), Map.of("id", 3));
        assertThat(Samples.read(new DatasetRequest(List.of(folder.toString()), List.of("id"), null, "from"))
                        .columns())
                .containsExactly(
                        Map.entry("id", List.of("1", "2", "3")), Map.entry("from", List.of(file, other, other)));
    }
}
