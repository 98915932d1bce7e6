package dev.ingot.jdbc;

import java.math.BigDecimal;
import java.sql.Date;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Duration;
import java.time.Period;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// How JDBC describes a SQL type.
///
/// @param code one of [Types]
/// @param javaClass what `getObject` returns
/// @param displaySize the most characters in a value's text
record JdbcType(int code, Class<?> javaClass, int precision, int scale, int displaySize) {
    private static final Pattern DECIMAL = Pattern.compile("DECIMAL\\((\\d+),(\\d+)\\)");
    private static final int UNBOUNDED = Integer.MAX_VALUE;

    static JdbcType of(String sql) {
        Matcher decimal = DECIMAL.matcher(sql);
        if (decimal.matches()) {
            int precision = Integer.parseInt(decimal.group(1));
            return new JdbcType(
                    Types.DECIMAL, BigDecimal.class, precision, Integer.parseInt(decimal.group(2)), precision + 3);
        }
        if (sql.startsWith("INTERVAL")) {
            boolean months = sql.endsWith("YEAR") || sql.endsWith("MONTH");
            return new JdbcType(Types.OTHER, months ? Period.class : Duration.class, 0, 0, 52);
        }
        return switch (sql) {
            case "VOID" -> new JdbcType(Types.NULL, Object.class, 0, 0, 4);
            case "BOOLEAN" -> new JdbcType(Types.BOOLEAN, Boolean.class, 1, 0, 5);
            case "TINYINT" -> new JdbcType(Types.TINYINT, Byte.class, 3, 0, 4);
            case "SMALLINT" -> new JdbcType(Types.SMALLINT, Short.class, 5, 0, 6);
            case "INT" -> new JdbcType(Types.INTEGER, Integer.class, 10, 0, 11);
            case "BIGINT" -> new JdbcType(Types.BIGINT, Long.class, 19, 0, 20);
            case "FLOAT" -> new JdbcType(Types.REAL, Float.class, 7, 0, 15);
            case "DOUBLE" -> new JdbcType(Types.DOUBLE, Double.class, 15, 0, 24);
            case "STRING" -> new JdbcType(Types.VARCHAR, String.class, UNBOUNDED, 0, UNBOUNDED);
            case "BINARY" -> new JdbcType(Types.VARBINARY, byte[].class, UNBOUNDED, 0, UNBOUNDED);
            case "DATE" -> new JdbcType(Types.DATE, Date.class, 10, 0, 10);
            case "TIMESTAMP", "TIMESTAMP_NTZ" -> new JdbcType(Types.TIMESTAMP, Timestamp.class, 26, 6, 26);
            default -> new JdbcType(Types.OTHER, Object.class, 0, 0, UNBOUNDED);
        };
    }
}
