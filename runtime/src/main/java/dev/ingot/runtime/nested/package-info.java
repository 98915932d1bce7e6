/// Arrays, structs and maps. Each value is one run of bytes that holds all its parts and no address, so it travels and
/// is stored as a string is: joins, groups, sorts and tables need no code of their own for it.
///
/// Start at [PackedArray] and [PackedStruct], which draw the layouts. [NestedWriter] builds any value on a stack, and
/// [SlotArrays] writes an array in place where its size is known beforehand.
///
/// - A map is a struct of two arrays: its keys, none of them NULL or repeated, and its values.
/// - Equal parts give equal bytes: unused bits and the slots of NULLs are zero.
/// - Nothing is aligned, and a value is under 2 GB.
@NullMarked
package dev.ingot.runtime.nested;

import org.jspecify.annotations.NullMarked;
