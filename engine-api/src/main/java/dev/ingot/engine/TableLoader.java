package dev.ingot.engine;

import dev.ingot.planner.QueryPlans;
import dev.ingot.runtime.error.StatedLimit;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.source.TableSource;
import dev.ingot.runtime.table.LoadedTable;
import dev.ingot.runtime.table.TableBuilder;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.vector.ColumnFormat;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;

/// Makes the rows of tables. A run holds what it makes until it closes, so a table lasts only if the catalog takes it.
record TableLoader(Run run) {
    LoadedTable empty(List<Column> columns) {
        StatedLimit.COLUMNS.check(columns.size());
        List<ColumnFormat> formats = columns.stream()
                .map(column -> ColumnFormat.plain(column.type()))
                .toList();
        return owned(owner -> builder(columns, formats, owner).finish());
    }

    /// Runs a query into a new table with these columns.
    LoadedTable load(QueryPlans plans, List<Column> columns) {
        return owned(owner -> {
            AtomicReference<TableBuilder> builder = new AtomicReference<>();
            run.start(plans, formats -> builder.updateAndGet(_ -> builder(columns, formats, owner)))
                    .job()
                    .await();
            return Objects.requireNonNull(builder.get()).finish();
        });
    }

    LoadedTable copy(TableSource source) {
        return owned(owner -> LoadedTable.copyOf(source, run.resources(), owner));
    }

    LoadedTable append(LoadedTable table, LoadedTable added) {
        return owned(owner -> table.append(added, run.resources(), owner));
    }

    private TableBuilder builder(List<Column> columns, List<ColumnFormat> formats, Allocator owner) {
        return new TableBuilder(columns.stream().map(Column::name).toList(), formats, run.resources(), owner);
    }

    private LoadedTable owned(Function<Allocator, LoadedTable> make) {
        Allocator owner = run.session().engine().newAllocator();
        // Set up first, so that on a failure the job has stopped before its memory goes.
        AtomicReference<Runnable> release = new AtomicReference<>(owner::close);
        run.onClose(() -> Objects.requireNonNull(release.get()).run());
        LoadedTable table = make.apply(owner);
        release.set(table::close);
        return table;
    }
}
