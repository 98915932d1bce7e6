package dev.ingot.planner.analyzer;

import dev.ingot.planner.catalog.Catalog;
import dev.ingot.planner.catalog.CatalogEntry;
import dev.ingot.planner.catalog.FileLocation;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Scan;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.UnresolvedFiles;
import dev.ingot.planner.unresolved.UnresolvedRelation;
import dev.ingot.planner.unresolved.UnresolvedSource;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.Span;
import dev.ingot.runtime.source.TableSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/// Looks a name up among the CTEs and then in the catalog, or opens files. Each use gets attributes of its own, so
/// that a relation can be joined to itself.
final class ResolveRelations extends AnalyzerRule implements Rule<PendingRelation> {

    @Override
    public Optional<Plan> rewrite(PendingRelation pending, PlannerContext context) {
        return switch (pending.relation()) {
            case UnresolvedRelation relation -> Optional.of(named(relation, pending.environment()));
            case UnresolvedFiles(FileLocation location, Span span) ->
                Optional.of(files(location, span, pending.environment()));
            case UnresolvedSource(String name, TableSource source) ->
                Optional.of(Resolved.of(scan(name, source, pending.environment()), pending.environment()));
            default -> Optional.empty();
        };
    }

    static Scan scan(String name, TableSource source, Environment environment) {
        environment.analysis().countColumns(source.columns().size());
        List<Attribute> output = Lists.map(source.columns(), column -> environment.fresh(column.name(), column.type()));
        return new Scan(name, source, Lists.indexes(output.size()), output);
    }

    private static Resolved named(UnresolvedRelation relation, Environment environment) {
        List<String> parts = relation.parts();
        String name = parts.getLast();
        if (Databases.isDefault(parts.subList(0, parts.size() - 1))) {
            return find(name, parts.size() > 1, relation.span(), environment).named(name);
        }
        String format = parts.getFirst().toLowerCase(Locale.ROOT);
        if (parts.size() == 2 && environment.analysis().catalog().isFileFormat(format)) {
            return files(new FileLocation(name, Optional.of(format), Map.of()), relation.span(), environment);
        }
        throw AnalysisErrors.unknownTable(String.join(".", parts), List.of(), relation.span())
                .withHint("the only database is default, and a file's path goes in single quotes");
    }

    private static Resolved find(String name, boolean inDatabase, Span span, Environment environment) {
        List<String> cteNames = new ArrayList<>();
        for (Cte cte = inDatabase ? null : environment.ctes(); cte != null; cte = cte.previous()) {
            if (environment.names().same(cte.name(), name)) {
                return cte.uses().get().in(environment);
            }
            cteNames.add(cte.name());
        }
        Catalog catalog = environment.analysis().catalog();
        CatalogEntry entry = (inDatabase ? catalog.findInDatabase(name) : catalog.find(name))
                .orElseThrow(() ->
                        AnalysisErrors.unknownTable(name, Lists.concat(cteNames, List.copyOf(catalog.names())), span));
        Plan plan = switch (entry) {
            case CatalogEntry.Table table -> {
                environment.analysis().padding().note(table);
                yield scan(name, table.source(), environment);
            }
            case CatalogEntry.View view -> Views.expand(view, span, environment);
        };
        return Resolved.of(plan, environment);
    }

    private static Resolved files(FileLocation location, Span span, Environment environment) {
        try {
            TableSource source = environment.analysis().catalog().open(location);
            return Resolved.of(scan(location.path(), source, environment), environment);
        } catch (QueryException e) {
            throw e.at(span);
        }
    }
}
