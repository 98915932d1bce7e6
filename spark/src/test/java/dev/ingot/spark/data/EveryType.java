package dev.ingot.spark.data;

import dev.ingot.spark.TestSpark;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/// Rows of every type, with NULLs at every level.
public final class EveryType {
    private static final List<String> VALUES = List.of(
            "id % 2 = 0",
            "CAST(id % 200 - 100 AS TINYINT)",
            "CAST(id * 3 - 20000 AS SMALLINT)",
            "hash(id)",
            "id % 100 - 50",
            "xxhash64(id)",
            "CAST(element_at(array('NaN', '-0.0', '0.0', '-Infinity', '1' || id), CAST(id % 5 + 1 AS INT)) AS FLOAT)",
            "CAST(element_at(array('NaN', '-0.0', '0.0', 'Infinity', '1' || id), CAST(id % 5 + 1 AS INT)) AS DOUBLE)",
            "CAST(id / 7 - 90 AS DECIMAL(9,2))",
            "CAST(id - 300 AS DECIMAL(25,3))",
            "CAST(CAST(xxhash64(id) AS DECIMAL(20,0)) * 123456789012345 AS DECIMAL(38,2))",
            "repeat('é', CAST(id % 9 AS INT))",
            "CAST(concat('b', id) AS BINARY)",
            "date_add(DATE '1969-01-01', CAST(id AS INT))",
            "timestamp_micros(id * 1234567891)",
            "CAST(timestamp_micros(-id * 99991) AS TIMESTAMP_NTZ)",
            "make_ym_interval(0, CAST(id - 9 AS INT))",
            "make_dt_interval(0, 0, CAST(id AS INT))",
            "array(CAST(id AS STRING), NULL, '')",
            "named_struct('a', id, 'b', IF(id % 3 = 0, NULL, named_struct('c', array(id / 2), 'd', 'x' || id)))",
            "array(named_struct('e', CAST(id AS DECIMAL(30,1))), NULL)",
            "map(id, array(id % 2 = 0), -1 - id, NULL)");

    /// The columns that can be keys: all but the map, which is last.
    public static final List<String> KEYS = IntStream.range(0, VALUES.size() - 1)
            .mapToObj(column -> "c" + column)
            .toList();

    private EveryType() {}

    public static Dataset<Row> rows(int count) {
        Stream<String> columns = IntStream.range(0, VALUES.size())
                .mapToObj(column ->
                        "IF(id %% 11 = %d, NULL, %s) AS c%d".formatted(column % 11, VALUES.get(column), column));
        return TestSpark.session()
                .range(0, count, 1, 2)
                .selectExpr(Stream.concat(Stream.of("id"), columns).toArray(String[]::new));
    }
}
