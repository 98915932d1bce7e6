package dev.ingot.cli.tpch;

import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.DateDayVector;
import org.apache.arrow.vector.DecimalVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;

/// A run of one table's rows that can be generated apart from the rest.
///
/// @param number which of the table's `count` parts this is, from 1
record TablePart<E extends TpchEntity>(TpchTable<E> table, double scale, int number, int count) {
    private static final int ROWS = 120_000;

    static <E extends TpchEntity> Stream<TablePart<?>> all(TpchTable<E> table, double scale) {
        int count = (int) Math.ceil(expectedRows(table, scale) / ROWS);
        return IntStream.rangeClosed(1, count).mapToObj(number -> new TablePart<>(table, scale, number, count));
    }

    int expectedRows() {
        return (int) Math.ceil(expectedRows(table, scale) / count);
    }

    private static double expectedRows(TpchTable<?> table, double scale) {
        return switch (table.getTableName()) {
            case "lineitem" -> 6_000_000 * scale;
            case "orders" -> 1_500_000 * scale;
            case "partsupp" -> 800_000 * scale;
            case "part" -> 200_000 * scale;
            case "customer" -> 150_000 * scale;
            case "supplier" -> 10_000 * scale;
            case "nation" -> 25;
            default -> 5;
        };
    }

    VectorSchemaRoot emptyBatch(BufferAllocator allocator) {
        return VectorSchemaRoot.create(
                new Schema(table.getColumns().stream().map(TablePart::field).toList()), allocator);
    }

    void generateInto(VectorSchemaRoot batch) {
        List<TpchColumn<E>> columns = table.getColumns();
        List<FieldVector> vectors = batch.getFieldVectors();
        vectors.forEach(vector -> vector.setInitialCapacity(expectedRows()));
        batch.allocateNew();
        int rows = 0;
        for (E entity : table.createGenerator(scale, number, count)) {
            for (int i = 0; i < columns.size(); i++) {
                write(columns.get(i), entity, vectors.get(i), rows);
            }
            rows++;
        }
        batch.setRowCount(rows);
    }

    private void write(TpchColumn<E> column, E entity, FieldVector vector, int row) {
        switch (column.getType().getBase()) {
            case IDENTIFIER -> ((BigIntVector) vector).setSafe(row, column.getIdentifier(entity));
            case INTEGER -> ((IntVector) vector).setSafe(row, column.getInteger(entity));
            case DATE -> ((DateDayVector) vector).setSafe(row, column.getDate(entity));
            case DOUBLE -> ((DecimalVector) vector).setSafe(row, Math.round(column.getDouble(entity) * 100));
            case VARCHAR ->
                ((VarCharVector) vector).setSafe(row, column.getString(entity).getBytes(StandardCharsets.UTF_8));
        }
    }

    private static Field field(TpchColumn<?> column) {
        ArrowType type = switch (column.getType().getBase()) {
            case IDENTIFIER -> new ArrowType.Int(64, true);
            case INTEGER -> new ArrowType.Int(32, true);
            case DATE -> new ArrowType.Date(DateUnit.DAY);
            case DOUBLE -> new ArrowType.Decimal(15, 2, 128);
            case VARCHAR -> ArrowType.Utf8.INSTANCE;
        };
        return Field.notNullable(column.getColumnName(), type);
    }
}
