package dev.ingot.spark.scan;

import dev.ingot.formats.file.Origin;
import dev.ingot.formats.parquet.ParquetSource;
import dev.ingot.runtime.type.Carrier;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.spark.data.SparkTypes;
import dev.ingot.spark.translate.Constants;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;

/// Finds the columns that a scan wants in one file, by Spark's rules.
///
/// @param stored the columns that come from the files, which are followed by those of `partitions`
record SplitSchema(StructType stored, StructType partitions, boolean caseSensitive) implements Serializable {
    List<Column> columns() {
        return Stream.concat(SparkTypes.columns(stored).stream(), SparkTypes.columns(partitions).stream())
                .toList();
    }

    /// Where each column comes from, unless a name is ambiguous or a value would have to be converted.
    Optional<List<Origin>> origins(ParquetSource file, InternalRow partitionValues) {
        List<Origin> origins = new ArrayList<>();
        for (Column wanted : SparkTypes.columns(stored)) {
            int[] found = IntStream.range(0, file.columns().size())
                    .filter(column -> key(file.columns().get(column)).equals(key(wanted)))
                    .toArray();
            if (found.length == 0) {
                origins.add(new Origin.Constant(wanted.type(), null));
            } else if (found.length == 1
                    && file.columns().get(found[0]).type().equals(wanted.type())
                    && file.readsAsSpark(found[0])) {
                origins.add(new Origin.Stored(found[0], wanted.type()));
            } else {
                return Optional.empty();
            }
        }
        List<Column> keys = SparkTypes.columns(partitions);
        for (int key = 0; key < keys.size(); key++) {
            DataType type = keys.get(key).type();
            Object value = partitionValues.get(key, partitions.fields()[key].dataType());
            origins.add(new Origin.Constant(type, Constants.of(value, type).value()));
        }
        return Optional.of(origins);
    }

    private String key(Column column) {
        return caseSensitive ? column.name() : column.name().toLowerCase(Locale.ROOT);
    }

    /// Whether [Origin.Constant] takes the values of a type.
    static boolean isPartitionType(DataType type) {
        return type == Primitive.STRING || (type != Primitive.FLOAT && type.carrier() != Carrier.BYTES);
    }
}
