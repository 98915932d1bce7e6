package dev.ingot.fuzz;

import dev.ingot.fuzz.Variants.Setting;
import java.util.List;
import java.util.StringJoiner;

/// All that it takes to run a query again.
record Case(List<Table> tables, List<Setting> settings, Sql query) {
    private static final int MOST_PRINTED_ROWS = 300;

    boolean isOrdered() {
        return query.is(Sql.Role.ORDERED_QUERY);
    }

    /// Statements to paste into the command line.
    String script() {
        StringJoiner script = new StringJoiner(";\n", "", ";");
        for (Table table : tables) {
            String note = table.encoding() == Table.Encoding.LOADED ? "" : "-- Held as " + table.encoding() + ":\n";
            script.add(
                    table.rows() > MOST_PRINTED_ROWS
                            ? note + "-- " + table.name() + " has " + table.rows() + " rows"
                            : note + table.definition());
        }
        settings.forEach(setting -> script.add(setting.toString()));
        return script.add(query.text(Dialect.SPARK)).toString();
    }
}
