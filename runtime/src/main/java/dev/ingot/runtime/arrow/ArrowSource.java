package dev.ingot.runtime.arrow;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.table.ResidentTable;
import dev.ingot.runtime.table.RowGroup;
import dev.ingot.runtime.table.StoredColumn;
import dev.ingot.runtime.table.SurveyedRows;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.vector.ColumnFormat;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.types.pojo.Field;

/// A caller's Arrow batches as a table, scanned where they lie.
///
/// Registering retains their buffers, checks every size, offset and code, and measures the columns as loading would.
/// The caller may then close the batches, but must not write to them until the last reference to this has closed.
public final class ArrowSource extends ResidentTable {
    private ArrowSource(List<Column> columns, SurveyedRows rows, Runnable release) {
        super(columns, rows, release);
    }

    /// Retains, checks and measures batches.
    ///
    /// @param batches at least one, all of one schema
    /// @param owner holds nested values and sorted dictionaries, and closes with the source, or if this fails
    public static ArrowSource of(
            List<VectorSchemaRoot> batches,
            DictionaryProvider dictionaries,
            QueryResources resources,
            Allocator owner) {
        Loan loan = new Loan();
        Runnable release = () -> {
            loan.close();
            owner.close();
        };
        try {
            List<Field> fields = commonFields(batches);
            List<ColumnImport> imports = fields.stream()
                    .map(field -> ColumnImport.of(field, dictionaries, loan, owner))
                    .toList();
            List<ColumnFormat> layouts =
                    imports.stream().map(ColumnImport::layout).toList();
            List<Column> columns = IntStream.range(0, fields.size())
                    .mapToObj(column -> new Column(
                            fields.get(column).getName(), layouts.get(column).type()))
                    .toList();
            List<VectorSchemaRoot> filled =
                    batches.stream().filter(batch -> batch.getRowCount() > 0).toList();
            return new ArrowSource(
                    columns,
                    SurveyedRows.measure(layouts, adopt(filled, imports, loan, resources), resources),
                    release);
        } catch (RuntimeException | Error failure) {
            release.run();
            throw failure;
        }
    }

    /// The fields as the vectors give them, since those and not the schema say what the buffers hold.
    private static List<Field> commonFields(List<VectorSchemaRoot> batches) {
        if (batches.isEmpty()) {
            throw new QueryException(
                    SqlState.INVALID_ARGUMENT, "at least one Arrow batch is needed, to give the schema");
        }
        List<Field> fields = fieldsOf(batches.getFirst());
        for (VectorSchemaRoot batch : batches) {
            if (!areAlike(fields, fieldsOf(batch))) {
                throw new QueryException(
                        SqlState.INVALID_ARGUMENT,
                        "the Arrow batches differ in schema: " + fields + " and " + fieldsOf(batch));
            }
        }
        return fields;
    }

    private static List<Field> fieldsOf(VectorSchemaRoot batch) {
        return batch.getFieldVectors().stream().map(FieldVector::getField).toList();
    }

    /// Metadata and declared nullability may differ.
    private static boolean areAlike(List<Field> left, List<Field> right) {
        return left.size() == right.size()
                && IntStream.range(0, left.size()).allMatch(i -> areAlike(left.get(i), right.get(i)));
    }

    private static boolean areAlike(Field left, Field right) {
        return Objects.equals(left.getName(), right.getName())
                && left.getType().equals(right.getType())
                && Objects.equals(left.getDictionary(), right.getDictionary())
                && areAlike(left.getChildren(), right.getChildren());
    }

    private static List<RowGroup> adopt(
            List<VectorSchemaRoot> batches, List<ColumnImport> imports, Loan loan, QueryResources resources) {
        int width = imports.size();
        StoredColumn[][] stored = new StoredColumn[batches.size()][width];
        resources.forEach(batches.size() * width, index -> {
            VectorSchemaRoot batch = batches.get(index / width);
            int column = index % width;
            FieldVector vector = batch.getVector(column);
            stored[index / width][column] =
                    imports.get(column).adopt(new CheckedVector(vector.getName(), vector, batch.getRowCount(), loan));
        });
        return IntStream.range(0, batches.size())
                .mapToObj(batch -> new RowGroup(batches.get(batch).getRowCount(), List.of(stored[batch])))
                .toList();
    }
}
