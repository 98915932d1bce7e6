package dev.ingot;

import dev.ingot.engine.EngineState;
import dev.ingot.planner.catalog.Routine;
import dev.ingot.runtime.host.HeapSource;
import dev.ingot.runtime.host.HostErrors;
import dev.ingot.runtime.host.JavaValues;
import dev.ingot.runtime.source.TableSource;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// A function for the FROM clause, written in Java, for [Session#registerFunction(String, TableFunction)].
///
/// It is called whenever a query that uses it is planned. Its arguments must be constants, and come as the classes that
/// [QueryResult#value] gives. Whatever it throws fails the query with SQLSTATE 39000.
public final class TableFunction {
    private interface Opener {
        TableSource open(String name, List<@Nullable Object> arguments, EngineState engine);
    }

    private final Opener opener;

    private TableFunction(Opener opener) {
        this.opener = opener;
    }

    /// A function that gives a table of Arrow batches, which are read as the query needs them.
    public static TableFunction of(Function<List<@Nullable Object>, TableProvider> function) {
        return new TableFunction((name, arguments, engine) ->
                ProvidedSource.of(name, function.apply(arguments), engine.arrowAllocator()));
    }

    /// A function that gives records, with a column for each component. They are all gathered when it is called.
    public static <R extends Record> TableFunction ofRecords(
            Class<R> type, Function<List<@Nullable Object>, ? extends Iterable<? extends R>> function) {
        return new TableFunction((_, arguments, _) -> HeapSource.ofRecords(type, function.apply(arguments)));
    }

    Routine named(String name, EngineState engine) {
        return new Routine.Table(constants -> {
            List<@Nullable Object> arguments = constants.stream()
                    .map(constant -> JavaValues.toJava(constant.value(), constant.type()))
                    .toList();
            return HostErrors.call("function \"" + name + "\"", () -> opener.open(name, arguments, engine));
        });
    }
}
