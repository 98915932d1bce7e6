package dev.ingot.engine;

import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.arrow.ReaderScan;
import dev.ingot.runtime.host.HostErrors;
import dev.ingot.runtime.source.ScanRequest;
import dev.ingot.runtime.source.TableScan;
import dev.ingot.runtime.source.TableSource;
import dev.ingot.runtime.source.UnmeasuredSource;
import dev.ingot.runtime.table.LoadedTable;
import dev.ingot.runtime.type.Column;
import java.util.List;
import org.apache.arrow.vector.ipc.ArrowReader;

/// Makes temporary views of what the host brings, each in place of any of its name.
public record Registrations(Run run) {
    /// Loads a source into the engine's memory.
    public Outcome copy(String name, TableSource source) {
        LoadedTable rows = new TableLoader(run).copy(source);
        return put(new Relation.Registered(name, rows));
    }

    /// Loads what is left of a reader, and leaves it open.
    public Outcome copy(String name, ArrowReader reader) {
        String what = "the reader of \"" + name + "\"";
        return copy(name, new UnmeasuredSource(columnsOf(what, reader), 0, false) {
            @Override
            public TableScan scan(ScanRequest request) {
                return new ReaderScan(
                        what,
                        Lists.map(request.columns(), columns()::get),
                        List.of(new ReaderScan.Partition(() -> reader, true)),
                        request.resources());
            }
        });
    }

    public Outcome provide(String name, TableSource source) {
        return put(new Relation.Provided(name, source));
    }

    static List<Column> columnsOf(String what, ArrowReader reader) {
        return ReaderScan.columnsOf(
                HostErrors.call(what, reader::getVectorSchemaRoot).getSchema(), reader);
    }

    private Outcome put(Relation relation) {
        run.session().temporaryViews().update(relation.name(), _ -> relation);
        return Outcome.NOTHING;
    }
}
