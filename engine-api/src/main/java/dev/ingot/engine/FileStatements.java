package dev.ingot.engine;

import dev.ingot.formats.FileFormat;
import dev.ingot.formats.file.FileContext;
import dev.ingot.formats.file.FileOptions;
import dev.ingot.formats.write.Copy;
import dev.ingot.planner.QueryPlans;
import dev.ingot.planner.catalog.ColumnDefinition;
import dev.ingot.planner.catalog.FileLocation;
import dev.ingot.planner.statement.Statement;
import dev.ingot.runtime.arrow.ArrowBatches;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.source.TableSource;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.type.Primitive;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.VectorUnloader;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;

/// Lends a statement's threads, memory and settings to the files that it reads and writes.
record FileStatements(Run run) {
    private static final List<Column> REPORT =
            List.of(new Column("rows", Primitive.BIGINT), new Column("escaped_formulas", Primitive.BIGINT));

    TableSource open(FileLocation location) {
        return FileFormat.read(
                path(location.fileSystem(), location.path()), location.format(), location.options(), context());
    }

    Outcome copy(Statement.CopyTo statement, BufferAllocator allocator) {
        QueryPlans plans = run.plan(statement.query(), run.openCatalog());
        List<Column> columns = plans.analyzed().output().stream()
                .map(column -> new Column(column.name(), column.type()))
                .toList();
        Copy copy = new Copy(
                path(FileSystems.getDefault(), statement.path()),
                columns,
                statement.partitionBy(),
                statement.options(),
                context());
        run.onClose(copy::close);
        Copy.Report report = copy.commit(run.start(plans, copy::open).job());
        AtomicBoolean given = new AtomicBoolean();
        return new Outcome(REPORT, report.rows(), () -> given.getAndSet(true) ? null : batchOf(report, allocator));
    }

    private static ArrowRecordBatch batchOf(Copy.Report report, BufferAllocator allocator) {
        try (VectorSchemaRoot root = VectorSchemaRoot.create(ArrowBatches.schemaOf(REPORT), allocator)) {
            root.setRowCount(1);
            ((BigIntVector) root.getVector(0)).set(0, report.rows());
            ((BigIntVector) root.getVector(1)).set(0, report.escapedFormulas());
            return new VectorUnloader(root).getRecordBatch();
        }
    }

    FileContext context() {
        return new FileContext(
                run.resources(),
                run.settings().get(Setting.TIME_ZONE),
                run.settings().get(Setting.FILE_ACCESS),
                this::columns,
                run.session().engine().arrowAllocator());
    }

    private List<Column> columns(String schema) {
        try {
            if (run.parse("CREATE TABLE t (" + schema + "\n)") instanceof Statement.CreateTable table) {
                return table.columns().stream().map(ColumnDefinition::column).toList();
            }
        } catch (QueryException invalid) {
            throw new QueryException(invalid.state(), "in the option schema: " + invalid.reason(), invalid);
        }
        throw FileOptions.invalid("schema", schema, "a list of columns such as 'id INT, name STRING'");
    }

    private static Path path(FileSystem fileSystem, String text) {
        try {
            return fileSystem.getPath(text);
        } catch (InvalidPathException failure) {
            throw new QueryException(SqlState.FILE_NOT_FOUND, "not a path: " + failure.getMessage(), failure);
        }
    }
}
