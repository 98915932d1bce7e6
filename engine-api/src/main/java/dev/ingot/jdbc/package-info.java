/// The JDBC driver, for `jdbc:ingot:`. Start at [IngotDriver].
///
/// JDBC has some 500 methods, most of them for what a read-only stream of rows cannot do. So each `Jdbc*` class has
/// only the methods that work, and [Facade] makes a whole JDBC interface of it that refuses the rest.
@NullMarked
package dev.ingot.jdbc;

import org.jspecify.annotations.NullMarked;
