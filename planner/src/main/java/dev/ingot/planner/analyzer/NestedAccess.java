package dev.ingot.planner.analyzer;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Call;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.NestedSyntax;
import dev.ingot.planner.unresolved.Spelling;
import dev.ingot.planner.unresolved.UnresolvedColumn;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.function.collection.Access;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import java.util.List;
import java.util.Optional;

/// Resolves the reading of a field, an element or a key's value.
record NestedAccess(ExpressionResolver resolver) {
    private static final SqlState UNKNOWN_FIELD = new SqlState("42704");
    static final SqlState INVALID_LAMBDA = new SqlState("42K0D");

    Expr resolve(NestedSyntax syntax) {
        return switch (syntax) {
            case NestedSyntax.Field(Expr base, String name, var _) ->
                subscript(resolver.resolve(base), new Literal(name, Primitive.STRING), true);
            case NestedSyntax.Subscript(Expr base, Expr key, var _) ->
                subscript(resolver.resolve(base), resolver.resolve(key), false);
            case NestedSyntax.Named named -> resolver.resolve(named.value());
            case NestedSyntax.Columns _ ->
                throw new IllegalStateException("a generator is resolved before the other items");
            case NestedSyntax.Lambda _ ->
                throw new QueryException(
                        INVALID_LAMBDA,
                        "a lambda can only be the argument of a higher-order function, such as transform");
        };
    }

    /// A name such as `table.column.field.field`, if it starts with a nested column of these scopes.
    Optional<Expr> path(UnresolvedColumn path, List<Scope> scopes) {
        return start(path, scopes)
                .map(column ->
                        resolver.resolve(fields(column, path, column.parts().size())));
    }

    /// The start of `path` that names a nested column, with at least one part after it.
    static Optional<UnresolvedColumn> start(UnresolvedColumn path, List<Scope> scopes) {
        for (int length = path.parts().size() - 1; length > 0; length--) {
            UnresolvedColumn column = new UnresolvedColumn(path.parts().subList(0, length), path.span());
            Attribute found = OuterScope.findIn(scopes, column);
            if (found != null && found.type() instanceof NestedType) {
                return Optional.of(column);
            }
        }
        return Optional.empty();
    }

    /// Reads the parts of `path` from `first` on as fields of `base`.
    static Expr fields(Expr base, UnresolvedColumn path, int first) {
        Expr value = base;
        for (String name : path.parts().subList(first, path.parts().size())) {
            value = new NestedSyntax.Field(value, name, path.span());
        }
        return value;
    }

    static Expr field(Expr base, int position) {
        return new Call(Access.bindField(base.type(), position), List.of(base, new Literal(position, Primitive.INT)));
    }

    int positionOf(String name, NestedType.StructType struct) {
        List<String> names = Lists.map(struct.fields(), Column::name);
        List<String> matches =
                Lists.filter(names, field -> resolver.environment().names().same(field, name));
        if (matches.size() > 1) {
            throw new QueryException(
                    AnalysisErrors.INVALID_USE, "the field \"" + name + "\" is ambiguous in " + struct.sql());
        }
        if (matches.isEmpty()) {
            throw Spelling.suggesting(
                    new QueryException(UNKNOWN_FIELD, "there is no field \"" + name + "\" in " + struct.sql()),
                    name,
                    names);
        }
        return names.indexOf(matches.getFirst());
    }

    private Expr subscript(Expr base, Expr key, boolean dotted) {
        TypeCoercion coercion = resolver.coercion();
        String name = key instanceof Literal(String text, var _) ? text : null;
        return switch (base.type()) {
            case NestedType.StructType struct when name != null -> field(base, positionOf(name, struct));
            case NestedType.StructType _ ->
                throw new QueryException(AnalysisErrors.INVALID_USE, "a field's name must be a string literal");
            case NestedType.ArrayType(NestedType.StructType struct)
            when name != null -> field(base, positionOf(name, struct));
            case NestedType.ArrayType array
            when !dotted
                    && (key.type().isIntegral() || key.type() == Primitive.VOID || key.type() == Primitive.STRING) ->
                new Call(Access.bindSubscript(array), List.of(base, coercion.cast(key, Primitive.INT)));
            case NestedType.ArrayType array ->
                throw new QueryException(
                        SqlState.TYPE_MISMATCH,
                        array.sql() + " is read by an integer position, not by "
                                + key.type().sql());
            case NestedType.MapType map ->
                coercion.call("element_at", List.of(base, coercion.implicitCast("[]", key, map.key())));
            case Primitive.VOID -> base;
            default ->
                throw new QueryException(
                        AnalysisErrors.INVALID_USE,
                        "a value of type " + base.type().sql() + " has no fields or elements");
        };
    }
}
