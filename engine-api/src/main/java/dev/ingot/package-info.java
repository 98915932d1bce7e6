/// Ingot, an analytical SQL engine to embed. Start at [Engine].
///
/// ```java
/// try (Engine engine = Engine.builder().threads(4).open();
///         Session session = engine.openSession()) {
///     session.register("sales", arrowBatch);
///     try (QueryResult result = session.query("SELECT region, sum(amount) FROM sales GROUP BY region")) {
///         while (result.loadNextBatch()) {
///             System.out.print(result.getVectorSchemaRoot().contentToTSVString());
///         }
///     }
/// }
/// ```
///
/// - This package and the JDBC driver are the whole API. The packages below it may change at any time.
/// - A statement fails with an [IngotException] and nothing else, and the engine stays usable.
/// - Engines, sessions and results may be closed in any order, from any thread, and more than once.
@NullMarked
package dev.ingot;

import org.jspecify.annotations.NullMarked;
