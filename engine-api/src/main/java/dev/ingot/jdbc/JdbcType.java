package dev.ingot.jdbc;

import dev.ingot.runtime.type.DecimalType;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.Date;
import java.sql.Struct;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Duration;
import java.time.Period;
import java.util.Map;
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
        int parts = sql.indexOf('<');
        return switch (parts < 0 ? sql : sql.substring(0, parts)) {
            case "ARRAY" -> new JdbcType(Types.ARRAY, Array.class, 0, 0, UNBOUNDED);
            case "STRUCT" -> new JdbcType(Types.STRUCT, Struct.class, 0, 0, UNBOUNDED);
            case "MAP" -> new JdbcType(Types.JAVA_OBJECT, Map.class, 0, 0, UNBOUNDED);
            case "DECIMAL" -> of(new DecimalType(DecimalType.MAX_PRECISION, 0).sql());
            case "VOID" -> new JdbcType(Types.NULL, Object.class, 0, 0, 4);
            case "BOOLEAN" -> new JdbcType(Types.BOOLEAN, Boolean.class, 1, 0, 5);
            case "TINYINT" -> new JdbcType(Types.TINYINT, Byte.class, 3, 0, 4);
            case "SMALLINT" -> new JdbcType(Types.SMALLINT, Short.class, 5, 0, 6);
            case "INT", "INTEGER" -> new JdbcType(Types.INTEGER, Integer.class, 10, 0, 11);
            case "BIGINT" -> new JdbcType(Types.BIGINT, Long.class, 19, 0, 20);
            case "FLOAT" -> new JdbcType(Types.REAL, Float.class, 7, 0, 15);
            case "DOUBLE" -> new JdbcType(Types.DOUBLE, Double.class, 15, 0, 24);
            case "STRING", "VARCHAR" -> new JdbcType(Types.VARCHAR, String.class, UNBOUNDED, 0, UNBOUNDED);
            case "BINARY" -> new JdbcType(Types.VARBINARY, byte[].class, UNBOUNDED, 0, UNBOUNDED);
            case "DATE" -> new JdbcType(Types.DATE, Date.class, 10, 0, 10);
            case "TIMESTAMP", "TIMESTAMP_NTZ" -> new JdbcType(Types.TIMESTAMP, Timestamp.class, 26, 6, 26);
            default -> new JdbcType(Types.OTHER, Object.class, 0, 0, UNBOUNDED);
        };
    }

    boolean isNumber() {
        return Number.class.isAssignableFrom(javaClass);
    }
}
