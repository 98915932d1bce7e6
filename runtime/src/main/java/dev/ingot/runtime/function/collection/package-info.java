/// Functions of arrays, structs and maps.
///
/// One method serves every element type. It takes a value of any type on the stack of the
/// [dev.ingot.runtime.nested.NestedWriter], compares by a bound [dev.ingot.runtime.nested.ValueOrder], and returns a
/// value of any type as its words. [Results] ends a call in either way.
///
/// - No function takes more than n log n steps for n elements.
/// - The analyzer has given operands that meet, such as an array's elements and a value that is sought, one type.
@NullMarked
package dev.ingot.runtime.function.collection;

import org.jspecify.annotations.NullMarked;
