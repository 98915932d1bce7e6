package dev.ingot.planner.analyzer;

import dev.ingot.planner.catalog.Catalog;
import dev.ingot.planner.catalog.CatalogEntry;
import dev.ingot.planner.catalog.FileLocation;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.PlannerSettings;
import dev.ingot.planner.unresolved.NestedSyntax;
import dev.ingot.planner.unresolved.UnresolvedFunction;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.Span;
import dev.ingot.runtime.source.TableSource;
import java.time.ZoneId;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/// Resolves single calls as the analyzer would in a query, for a host that has trees of its own and no SQL text. The
/// operands are resolved already.
public final class HostCalls {
    private static final Span NOWHERE = new Span(0, 0);

    private HostCalls() {}

    /// A call of a built-in scalar function.
    ///
    /// @throws QueryException if there is no such function for these operands
    public static Expr call(String name, List<Expr> operands, ZoneId zone) {
        return resolve(new UnresolvedFunction(name, operands, NOWHERE), zone);
    }

    /// `base[key]`, of an array or a map.
    public static Expr subscript(Expr base, Expr key, ZoneId zone) {
        return resolve(new NestedSyntax.Subscript(base, key, NOWHERE), zone);
    }

    /// A field of a struct, or of each struct in an array.
    public static Expr field(Expr base, int position) {
        return NestedAccess.field(base, position);
    }

    private static Expr resolve(Expr call, ZoneId zone) {
        PlannerContext context = new PlannerContext(
                PlannerSettings.DEFAULT.toBuilder().timeZone(zone).build());
        Environment environment = new Environment(new Analysis(new EmptyCatalog(), context));
        return new ExpressionResolver(environment, List.of(), Clause.WHERE).resolve(call);
    }

    private static final class EmptyCatalog implements Catalog {
        @Override
        public Optional<CatalogEntry> find(String name) {
            return Optional.empty();
        }

        @Override
        public Collection<String> names() {
            return List.of();
        }

        @Override
        public TableSource open(FileLocation location) {
            throw QueryException.unsupported("reading files in a single call");
        }
    }
}
