package dev.ingot.runtime.function;

import dev.ingot.runtime.type.Primitive;
import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/// Declares one overload of a SQL function, on a static method of a class that [FunctionFamily] lists.
///
/// The method is either the function itself, with parameters as [Binding] describes, or its bind step, which takes a
/// [CallSite] and returns the [ScalarFunction]. A last parameter of type [SessionZone] receives [CallSite#localZone].
///
/// A function that the analyzer resolves itself, such as an aggregate, carries this on the class, method or constant
/// that implements it, where only the planner's `FunctionCatalog` reads it. Its operands are then free text.
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.FIELD, ElementType.TYPE})
@Repeatable(SqlFunction.Overloads.class)
public @interface SqlFunction {
    /// The names, operands and result, as in `substring substr(STRING, INT) -> STRING`. An operand is a [Primitive],
    /// a [TypeClass] or `T`. A `?` after it means what [Binding#seeingNull] does.
    String value();

    /// What it gives, in one sentence. One overload of each function has it.
    String doc() default "";

    /// The types that `T` stands for, in one overload each.
    Primitive[] each() default {};

    /// The values of the last operands, as text, for a call that leaves them out. `NULL` stands for itself.
    String[] defaults() default {};

    ScalarFunction.Trait[] traits() default {};

    Accepts accepts() default Accepts.IMPLICIT_CASTS;

    /// Which operands of other types an overload takes. All take NULL, and numbers that only need widening.
    enum Accepts {
        IMPLICIT_CASTS,
        /// Implicit casts, except from a number to a narrower one.
        NO_NARROWING,
        WIDENING_ONLY
    }

    @Retention(RetentionPolicy.RUNTIME)
    @Target({ElementType.METHOD, ElementType.FIELD, ElementType.TYPE})
    @interface Overloads {
        SqlFunction[] value();
    }
}
