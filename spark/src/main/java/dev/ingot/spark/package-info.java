/// The plug-in for Apache Spark, which runs Ingot's pipelines inside its tasks.
///
/// Start at [IngotExtensions]. [Coverage] tells what Ingot takes of a plan, and why it leaves the rest.
@NullMarked
package dev.ingot.spark;

import org.jspecify.annotations.NullMarked;
