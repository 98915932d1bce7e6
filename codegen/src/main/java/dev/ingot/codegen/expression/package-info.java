/// Compiles expressions for one row at a time. Start at [Row].
///
/// Nothing is read or computed until some code needs it, and then only once within the scope that needed it.
/// [Shapes] predicts what [ExprCompiler] produces, and both take their decisions from [InlineMath].
@NullMarked
package dev.ingot.codegen.expression;

import org.jspecify.annotations.NullMarked;
