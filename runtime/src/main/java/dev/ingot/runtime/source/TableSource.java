package dev.ingot.runtime.source;

import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.vector.ColumnFormat;
import java.util.List;
import java.util.Optional;

/// Rows that can be scanned, any number of times and by several queries at once. Its contents never change.
public interface TableSource {
    List<Column> columns();

    /// How compiled code will see a column.
    ColumnFormat format(int column);

    /// A number of rows that no scan exceeds: a guarantee, as those of a [ColumnFormat] are.
    long maxRows();

    TableStatistics statistics();

    TableScan scan(ScanRequest request);

    /// False for a host's stream of rows that gives them only once, so that no stage that reads it is started again.
    default boolean isRepeatable() {
        return true;
    }

    /// This source for a plan that reads no more than its first `rows` rows, so that it may leave out the rest.
    default TableSource needingOnly(long rows) {
        return this;
    }

    /// This source with a field of a struct column as one more column, if it can read that without the rest of the
    /// struct. The field is NULL where the struct is.
    default Optional<TableSource> withField(int column, int field) {
        return Optional.empty();
    }
}
