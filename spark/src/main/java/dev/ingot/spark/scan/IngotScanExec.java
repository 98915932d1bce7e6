package dev.ingot.spark.scan;

import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.spark.data.IngotNode;
import dev.ingot.spark.data.SourcePlan;
import dev.ingot.spark.data.SparkTypes;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import org.apache.spark.sql.execution.datasources.parquet.ParquetOptions;
import org.apache.spark.sql.execution.datasources.parquet.ParquetUtils;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/// Spark's scan of Parquet files, which Ingot's operators read with Ingot's reader. Filters are left to them.
public interface IngotScanExec extends IngotNode, SourcePlan {
    static FileSourceScanExec of(FileSourceScanExec scan) {
        return ParquetScans.NODE.create(scan);
    }

    /// Why the scan must stay Spark's, if it must.
    static Optional<String> refusal(FileSourceScanExec scan) {
        // A subclass, such as a table format's, reads in its own way.
        if (scan.relation().fileFormat().getClass() != ParquetFileFormat.class) {
            return Optional.of("the format " + scan.relation().fileFormat());
        }
        return SparkTypes.refusal(scan.schema()).or(() -> refusedColumn(scan)).or(() -> refusedSetting(scan));
    }

    private static Optional<String> refusedColumn(FileSourceScanExec scan) {
        StructType partitions = scan.relation().partitionSchema();
        List<StructField> stored = List.of(scan.requiredSchema().fields());
        if (scan.output().size() != stored.size() + partitions.size()
                || scan.requiredSchema()
                        .getFieldIndex(ParquetFileFormat.ROW_INDEX_TEMPORARY_COLUMN_NAME())
                        .isDefined()) {
            return Optional.of("metadata columns");
        }
        if (stored.stream().anyMatch(field -> field.getExistenceDefaultValue().isDefined())) {
            return Optional.of("columns with default values");
        }
        return SparkTypes.columns(partitions).stream()
                .filter(key -> !SplitSchema.isPartitionType(key.type()))
                .findFirst()
                .map(key -> "partitions of type " + key.type().sql());
    }

    private static Optional<String> refusedSetting(FileSourceScanExec scan) {
        SQLConf conf = scan.relation().sparkSession().sessionState().conf();
        ParquetOptions options = new ParquetOptions(scan.relation().options(), conf);
        if (options.ignoreCorruptFiles() || options.ignoreMissingFiles()) {
            return Optional.of("ignoring corrupt or missing files");
        }
        if (conf.parquetFieldIdReadEnabled() && ParquetUtils.hasFieldIds(scan.requiredSchema())) {
            return Optional.of("matching columns by field id");
        }
        boolean shifted = !options.datetimeRebaseModeInRead().equals("CORRECTED")
                || !options.int96RebaseModeInRead().equals("CORRECTED")
                || conf.isParquetINT96TimestampConversion();
        if (shifted && SparkTypes.columns(scan.requiredSchema()).stream().anyMatch(IngotScanExec::holdsTime)) {
            return Optional.of("legacy dates and timestamps");
        }
        return scan.useSingleTaskExecution() ? Optional.of("execution in a single task") : Optional.empty();
    }

    private static boolean holdsTime(Column column) {
        return NestedType.contains(column.type(), type -> type == Primitive.DATE || type == Primitive.TIMESTAMP);
    }
}
