package dev.ingot.spark.data;

import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.vector.Batch;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import scala.jdk.javaapi.CollectionConverters;

/// One of Ingot's batches after another, for Spark to read or to hand on to the next of Ingot's operators.
public final class IngotBatch extends ColumnarBatch {
    private Batch batch = new Batch(0, List.of());

    public IngotBatch(List<Column> columns) {
        super(columns.stream()
                .map(column -> new ColumnView.OfVector(column.type(), SparkTypes.toSpark(column.type())))
                .toArray(ColumnView[]::new));
    }

    public static scala.collection.Iterator<ColumnarBatch> iterator(BatchStream stream, List<Column> columns) {
        IngotBatch view = new IngotBatch(columns);
        return Rdds.iterator(() -> {
            Batch next = stream.next();
            return next == null ? null : view.show(next);
        });
    }

    /// The rows of any batches, in the form that Spark's operators expect of each other.
    public static scala.collection.Iterator<InternalRow> rows(
            scala.collection.Iterator<ColumnarBatch> batches, StructType schema) {
        UnsafeProjection projection = UnsafeProjection.create(schema);
        return batches.flatMap(batch -> CollectionConverters.asScala(batch.rowIterator()))
                .map(projection);
    }

    public IngotBatch show(Batch shown) {
        batch = shown;
        numRows = shown.rows();
        for (int column = 0; column < columns.length; column++) {
            ((ColumnView.OfVector) columns[column]).show(shown.columns().get(column), numRows);
        }
        return this;
    }

    /// With as many rows as Spark has left it.
    Batch batch() {
        return numRows == batch.rows() ? batch : new Batch(numRows, batch.columns());
    }
}
