package dev.ingot.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DatabaseMetaDataTest extends JdbcFixture {
    private DatabaseMetaData metaData;

    @BeforeEach
    void createTables() throws SQLException {
        statement.execute("""
            CREATE TABLE line_items (id BIGINT NOT NULL COMMENT 'the key', price DECIMAL(12,2), code VARCHAR(3), tags ARRAY<STRING>);
            CREATE TABLE lineXitems (a INT);
            CREATE TABLE gone (a INT);
            CREATE VIEW broken AS SELECT * FROM gone;
            DROP TABLE gone;
            CREATE TEMPORARY VIEW mine AS SELECT 1 AS one;
            CREATE TEMPORARY TABLE scratch (b DATE)""");
        metaData = connection.getMetaData();
    }

    @Test
    void listsTables() throws SQLException {
        assertThat(lines(metaData.getTables(null, null, "%", null), "TABLE_TYPE", "TABLE_SCHEM", "TABLE_NAME"))
                .containsExactly(
                        "LOCAL TEMPORARY|null|scratch",
                        "TABLE|default|line_items",
                        "TABLE|default|lineXitems",
                        "VIEW|null|mine",
                        "VIEW|default|broken");
        assertThat(tables(null, "LINE_%s")).containsExactly("line_items", "lineXitems");
        assertThat(tables("default", "line\\_%")).containsExactly("line_items");
        assertThat(tables("", "%e")).containsExactly("mine");
        assertThat(tables(null, "line")).isEmpty();
        assertThat(tables(null, ".*")).isEmpty();
        assertThat(lines(metaData.getTables(null, null, null, new String[] {"VIEW"})))
                .hasSize(2);
        assertThat(lines(metaData.getTables("other", null, null, null))).isEmpty();
        assertThat(lines(metaData.getSchemas())).containsExactly("default|null");
    }

    private List<String> tables(String schema, String pattern) throws SQLException {
        return lines(metaData.getTables(null, schema, pattern, null), "TABLE_NAME");
    }

    @Test
    void listsColumns() throws SQLException {
        assertThat(lines(
                        metaData.getColumns(null, "default", "line\\_items", null),
                        "ORDINAL_POSITION",
                        "COLUMN_NAME",
                        "DATA_TYPE",
                        "TYPE_NAME",
                        "COLUMN_SIZE",
                        "DECIMAL_DIGITS",
                        "IS_NULLABLE",
                        "REMARKS"))
                .containsExactly(
                        "1|id|-5|BIGINT|19|0|NO|the key",
                        "2|price|3|DECIMAL(12,2)|12|2|YES|null",
                        "3|code|12|STRING|3|null|YES|null",
                        "4|tags|2003|ARRAY<STRING>|0|null|YES|null");
        assertThat(lines(metaData.getColumns(null, null, null, "%e"), "TABLE_NAME", "COLUMN_NAME", "ORDINAL_POSITION"))
                .containsExactly("mine|one|1", "line_items|price|2", "line_items|code|3");
    }

    @Test
    void listsTypesFunctionsAndKeywords() throws SQLException {
        assertThat(lines(metaData.getTypeInfo(), "TYPE_NAME", "DATA_TYPE", "LITERAL_PREFIX", "NUM_PREC_RADIX"))
                .contains("DECIMAL|3|null|10", "DATE|91|DATE '|null");
        assertThat(lines(metaData.getFunctions(null, null, "su%"), "FUNCTION_NAME"))
                .contains("substring", "sum")
                .doesNotContain("abs");
        assertThat(metaData.getSQLKeywords().split(",", -1)).contains("QUALIFY", "ANTI");
        assertThat(metaData.getStringFunctions().split(",", -1)).contains("upper");
    }

    @Test
    void answersEveryQuestion() throws Exception {
        // The numbers of columns are from the Javadoc of DatabaseMetaData.
        Map<String, Integer> widths = new HashMap<>();
        Set<String> affirmed = new HashSet<>();
        for (Method method : DatabaseMetaData.class.getDeclaredMethods()) {
            if (Modifier.isPublic(method.getModifiers())) {
                Object[] zeros = Arrays.stream(method.getParameterTypes())
                        .map(type -> Array.get(Array.newInstance(type, 1), 0))
                        .toArray();
                Object answer = method.invoke(metaData, zeros);
                assertThat(answer).as(method.getName()).isNotNull();
                if (answer instanceof ResultSet rows) {
                    widths.put(method.getName(), rows.getMetaData().getColumnCount());
                } else if (answer.equals(true)) {
                    affirmed.add(method.getName());
                }
            }
        }
        assertThat(widths)
                .containsAllEntriesOf(Map.of(
                        "getTables",
                        10,
                        "getColumns",
                        24,
                        "getTypeInfo",
                        18,
                        "getImportedKeys",
                        14,
                        "getIndexInfo",
                        13,
                        "getProcedureColumns",
                        20,
                        "getFunctionColumns",
                        17,
                        "getAttributes",
                        21,
                        "getPseudoColumns",
                        12));
        assertThat(affirmed).containsAll(JdbcDatabaseMetaData.TRUE).doesNotContain("supportsTransactions");
    }
}
