/// SQL's scalar functions, operators and casts. Each is one public static method, which constant folding invokes and
/// generated code calls.
///
/// Start at [FunctionRegistry], [Operators] and [Casts], which bind a call to a [ScalarFunction]; [Constants] evaluates
/// one. The methods live in the sub-packages, and [SqlFunction] says how to add one.
///
/// - A method sees a NULL only if its binding asks to, and allocates nothing on the heap on its common paths.
/// - Only a function with the trait `CAN_FAIL` or `NULL_ON_ERROR` throws for some operand values.
@NullMarked
package dev.ingot.runtime.function;

import org.jspecify.annotations.NullMarked;
