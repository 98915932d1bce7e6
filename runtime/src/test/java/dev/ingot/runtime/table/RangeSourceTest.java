package dev.ingot.runtime.table;

import static dev.ingot.runtime.table.Tables.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ingot.runtime.source.TableStatistics;
import dev.ingot.runtime.type.Range;
import dev.ingot.runtime.vector.Guarantees;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RangeSourceTest {
    @AutoClose
    private final Tables tables = new Tables();

    @ParameterizedTest
    @CsvSource({
        "0, 70000, 1",
        "5, 5, 1",
        "9, 2, 1",
        "10, -11, -7",
        "-9223372036854775808, 9223372036854775807, 4611686018427387904",
        "9223372036854775807, -9223372036854775808, -9223372036854775808",
        "9223372036854775800, 9223372036854775807, 5"
    })
    void countsWithoutWrapping(BigInteger start, BigInteger end, BigInteger step) {
        List<List<Object>> expected = new ArrayList<>();
        for (BigInteger id = start; end.compareTo(id) == step.signum(); id = id.add(step)) {
            expected.add(row(id.longValueExact()));
        }
        RangeSource source = new RangeSource(start.longValue(), end.longValue(), step.longValue());

        assertThat(tables.read(source)).isEqualTo(expected);
        assertThat(source.maxRows()).isEqualTo(expected.size());
        Range range = source.format(0).guarantees().range();
        assertThat(expected)
                .allMatch(row -> (Long) row.getFirst() >= range.min() && (Long) row.getFirst() <= range.max());
    }

    @Test
    void onlyARisingRangeAscends() {
        assertThat(new RangeSource(3, 12, 4).format(0).guarantees())
                .isEqualTo(new Guarantees(false, new Range(3, 11), true, true, false));
        assertThat(new RangeSource(12, 3, -4).format(0).guarantees())
                .isEqualTo(new Guarantees(false, new Range(4, 12), true, false, false));
    }

    @Test
    void aHugeRangeHasASmallSample() {
        TableStatistics statistics = new RangeSource(0, Long.MAX_VALUE, 1).statistics();
        assertThat(statistics.rows()).isEqualTo(Long.MAX_VALUE);
        assertThat(statistics.columns().getFirst().sample()).hasSizeBetween(999, 1000);
    }

    @Test
    void refusesAStepOfZeroAndUncountableRows() {
        assertThatThrownBy(() -> new RangeSource(0, 1, 0)).hasMessageContaining("step");
        assertThatThrownBy(() -> new RangeSource(Long.MIN_VALUE, Long.MAX_VALUE, 1))
                .hasMessageContaining("too many rows");
    }
}
