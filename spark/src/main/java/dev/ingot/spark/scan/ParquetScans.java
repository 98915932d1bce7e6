package dev.ingot.spark.scan;

import dev.ingot.runtime.source.TableSource;
import dev.ingot.spark.data.Subclass;
import java.lang.invoke.MethodHandles;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.datasources.FileScanRDD;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.util.SerializableConfiguration;

/// The work of an [IngotScanExec] on the driver.
final class ParquetScans {
    static final Subclass<FileSourceScanExec> NODE =
            new Subclass<>(MethodHandles.lookup(), FileSourceScanExec.class, "ScanNode");

    private ParquetScans() {}

    static RDD<TableSource> sources(FileSourceScanExec scan) {
        HadoopFsRelation files = scan.relation();
        // This first waits for the subqueries that prune partitions.
        return scan.executeQuery(() -> new SplitsRdd(
                (FileScanRDD) scan.inputRDD(),
                scan.supportsColumnar(),
                new SplitSchema(
                        scan.requiredSchema(),
                        files.partitionSchema(),
                        scan.conf().caseSensitiveAnalysis()),
                SerializableConfiguration.broadcast(
                        scan.sparkContext(), scan.getHadoopConf(files.sparkSession(), files.options())),
                scan.longMetric("numOutputRows")));
    }
}
