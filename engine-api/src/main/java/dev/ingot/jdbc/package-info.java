/// The JDBC driver, for `jdbc:ingot:`. Start at [IngotDriver], which with [IngotDataSource] is all that users name.
///
/// - JDBC has some 500 methods, most of them for what a read-only stream of rows cannot do. So each `Jdbc*` class is
///   abstract and has only the methods that work, and [Stubs] makes the subclass that refuses the rest. They are public
///   because tools call them by reflection.
/// - Any thread may cancel or close anything. Getters read copies on the heap, or hold the lock that closing takes.
/// - Parameters and results are the Java API's values inside; [Conversions] and [Parameters] are the border.
@NullMarked
package dev.ingot.jdbc;

import org.jspecify.annotations.NullMarked;
