package dev.ingot.cli;

import dev.ingot.ResultColumn;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Prints one result, a row at a time. A null cell is SQL's NULL.
interface RowPrinter {
    Set<String> NUMBER_TYPES = Set.of("TINYINT", "SMALLINT", "INT", "BIGINT", "FLOAT", "DOUBLE");

    default void begin() throws IOException {}

    void print(List<@Nullable String> cells) throws IOException;

    default void end() throws IOException {}

    static boolean isNumber(ResultColumn column) {
        return NUMBER_TYPES.contains(column.type()) || column.type().startsWith("DECIMAL");
    }
}
