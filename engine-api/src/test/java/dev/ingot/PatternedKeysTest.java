package dev.ingot;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// If the keys of one of these fell together in a hash table, it would take five billion probes.
@Timeout(60)
class PatternedKeysTest extends EngineFixture {
    private static final int KEYS = 100_000;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "shiftleft(id, 32)",
                "id * 4294967297",
                "CAST(id AS DECIMAL(18)) * 18446744073709551616",
                "repeat('p', 70) || id",
                "struct(id DIV 400, shiftleft(id % 400, 40) * 1D)"
            })
    void everyTableTakesThem(String key) {
        // The groups come out in one table's order, and go into the others in that order.
        session.execute("CREATE TABLE t AS SELECT DISTINCT " + key + " AS k FROM range(" + KEYS + ")");
        assertThat(rows("SELECT count(*) FROM t a JOIN t b USING (k)")).containsExactly("" + KEYS);
        assertThat(rows("SELECT size(array_union(keys, array())) FROM (SELECT collect_set(k) AS keys FROM t)"))
                .containsExactly("" + KEYS);
    }
}
