package dev.ingot.planner.tree;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/// An immutable tree. A rewrite that changes nothing below a node returns that very node.
public interface Tree<T extends Tree<T>> {
    List<T> children();

    /// This node over other children, given in the order of [#children()].
    T withChildren(List<T> children);

    @SuppressWarnings("ReferenceEquality") // identity is the cheap way to see that nothing changed
    default T mapChildren(UnaryOperator<T> rewrite) {
        List<T> children = children();
        List<T> changed = null;
        for (int i = 0; i < children.size(); i++) {
            T child = rewrite.apply(children.get(i));
            if (child != children.get(i)) {
                if (changed == null) {
                    changed = new ArrayList<>(children);
                }
                changed.set(i, child);
            }
        }
        return changed == null ? self() : withChildren(List.copyOf(changed));
    }

    /// Rewrites children before their parent.
    default T transformUp(UnaryOperator<T> rewrite) {
        return rewrite.apply(mapChildren(child -> child.transformUp(rewrite)));
    }

    /// Rewrites a parent, then the children of what it became.
    default T transformDown(UnaryOperator<T> rewrite) {
        return rewrite.apply(self()).mapChildren(child -> child.transformDown(rewrite));
    }

    default void forEach(Consumer<T> visit) {
        visit.accept(self());
        for (T child : children()) {
            child.forEach(visit);
        }
    }

    default boolean exists(Predicate<T> test) {
        if (test.test(self())) {
            return true;
        }
        for (T child : children()) {
            if (child.exists(test)) {
                return true;
            }
        }
        return false;
    }

    @SuppressWarnings("unchecked") // every tree names its own type as T
    private T self() {
        return (T) this;
    }
}
