package dev.ingot.spark;

import java.util.List;
import org.apache.spark.sql.SparkSession;

/// Two small Parquet tables with NULLs, repeats and awkward values: `facts` in two files, and `kinds`.
final class Samples {
    private static boolean written;

    private Samples() {}

    static synchronized void register() {
        if (!written) {
            written = true;
            write("facts", """
                    SELECT id, if(id % 13 = 0, NULL, int(id * 7 % 40)) AS k, int(id % 5) AS g,
                      if(id % 11 = 0, NULL, int(id * 37 % 201 - 100)) AS i, tinyint(id % 100 - 50) AS tiny,
                      if(id % 7 = 0 OR id % 5 = 4, NULL, cast((id * 91 % 2001 - 1000) / 100 AS DECIMAL(7,2))) AS price,
                      if(id % 5 = 3, NULL, cast(id * 1234567.891 - 2e8 AS DECIMAL(30,3))) AS wide,
                      if(id % 17 = 0, NULL, id / 8 - 20) AS x,
                      array(0D, -0D, double('NaN'), double('Infinity'), 1.5D, NULL)[int(id % 6)] AS odd,
                      array('', ' pad ', 'Straße', 'a_b%c', '数据 ba se', 'ab,cd,ab', NULL)[int(id % 7)] AS s,
                      if(id % 19 = 0, NULL, date_add(DATE '1999-12-25', int(id * 11))) AS day,
                      timestamp_seconds(id * 86399 + 1.5) AS moment,
                      if(id % 9 = 0, NULL, slice(array(id, NULL, id % 3), 1, int(id % 4))) AS list,
                      if(id % 8 = 0, NULL, named_struct('a', id % 4, 'b', string(id % 3))) AS pair,
                      map('one', id, 'two', NULL) AS tags
                    FROM range(0, 400, 1, 2)""");
            write("kinds", """
                    SELECT if(id % 10 = 0, NULL, int(id % 25 * 2)) AS key, int(id) AS size, concat('kind ', id % 4) AS label
                    FROM range(0, 40, 1, 1)""");
        }
    }

    /// Makes a view of a query's rows, which Spark alone writes to Parquet.
    static void write(String name, String query, String... partitionColumns) {
        String folder = TestSpark.folder().resolve(name).toString();
        SparkSession session = TestSpark.session();
        TestSpark.with(List.of(IngotExtensions.ENABLED + "=false"), () -> {
            session.sql(query).write().partitionBy(partitionColumns).parquet(folder);
            return folder;
        });
        session.read().parquet(folder).createOrReplaceTempView(name);
    }
}
