package dev.ingot.jmh.tpch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ingot.cli.tpch.TpchQueries;
import dev.ingot.jmh.race.Trial;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class QueryTextTest {
    @Test
    void tablesAreToldFromColumnsOfTheSameName() {
        assertThat(TableNames.readBy(List.of(new Trial(0, 13, TpchQueries.text(13)))))
                .containsExactlyInAnyOrder("customer", "orders");
        assertThat(TableNames.replace(
                        "select nation from (select n as nation from nation n1) group by nation", _ -> "t"))
                .isEqualTo("select nation from (select n as nation from t n1) group by nation");
    }

    @Test
    void everyQueryTakesNewParameters() {
        Parameters parameters = new Parameters(1, 1);
        for (int query = 1; query <= TpchQueries.COUNT; query++) {
            int number = query;
            assertThat(Stream.generate(() -> parameters.text(number)).limit(20).distinct())
                    .hasSizeGreaterThan(3);
        }
    }

    @Test
    void everyFromListIsReordered() {
        assertThat(FromLists.reversed("select a, b from t x, u, v where a in (select c from w, y z where true)"))
                .isEqualTo("select a, b from v, u, t x where a in (select c from y z, w where true)");
        assertThat(IntStream.rangeClosed(1, TpchQueries.COUNT)
                        .filter(query ->
                                FromLists.reversed(TpchQueries.text(query)).equals(TpchQueries.text(query))))
                .as("the queries that never list several tables")
                .containsExactly(1, 4, 6, 13, 22);
    }
}
