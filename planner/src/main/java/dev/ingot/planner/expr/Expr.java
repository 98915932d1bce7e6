package dev.ingot.planner.expr;

import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.tree.Tree;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.type.DataType;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Predicate;

/// A scalar expression.
public sealed interface Expr extends Tree<Expr>
        permits Attribute,
                Literal,
                Call,
                Arithmetic,
                Cast,
                Comparison,
                NullSafeEqual,
                And,
                Or,
                Not,
                IsNull,
                InList,
                Case,
                Coalesce,
                HigherOrder,
                LambdaVariable,
                AnalysisExpr {
    DataType type();

    /// Whether some row could make it raise an error. If so, it must not move ahead of what guards it.
    default boolean canFail() {
        return exists(node -> node instanceof Invocation call && call.mayRaise());
    }

    default boolean isDeterministic() {
        return !exists(
                node -> node instanceof Invocation call && call.function().has(ScalarFunction.Trait.NONDETERMINISTIC));
    }

    /// The attributes that it reads, in order of appearance.
    default Set<Attribute> references() {
        Set<Attribute> references = new LinkedHashSet<>();
        addReferencesTo(references);
        return references;
    }

    default void addReferencesTo(Set<Attribute> references) {
        if (this instanceof Attribute attribute) {
            references.add(attribute);
        }
        for (Expr child : children()) {
            child.addReferencesTo(references);
        }
    }

    /// Whether every attribute that it reads is among these.
    default boolean readsOnly(Collection<Attribute> attributes) {
        return !exists(node -> node instanceof Attribute && !attributes.contains(node));
    }

    /// Whether it reads some attribute, and only those of one side of a join.
    default boolean readsOneSide(Predicate<Attribute> side) {
        if (this instanceof Attribute attribute) {
            return side.test(attribute);
        }
        Set<Attribute> read = references();
        return !read.isEmpty() && Lists.all(read, side);
    }

    default boolean readsAny(Collection<Attribute> attributes) {
        return exists(node -> node instanceof Attribute && attributes.contains(node));
    }
}
