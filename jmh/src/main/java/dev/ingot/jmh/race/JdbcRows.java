package dev.ingot.jmh.race;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Runs a statement through either engine's driver, and reads every cell as an object.
public final class JdbcRows {
    private JdbcRows() {}

    public static List<List<@Nullable Object>> of(Connection connection, String sql) throws SQLException {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.execute(sql) ? statement.getResultSet() : null) {
            if (result == null) {
                return rows;
            }
            int columns = result.getMetaData().getColumnCount();
            while (result.next()) {
                List<@Nullable Object> cells = new ArrayList<>(columns);
                for (int column = 1; column <= columns; column++) {
                    cells.add(result.getObject(column));
                }
                rows.add(cells);
            }
        }
        return rows;
    }
}
