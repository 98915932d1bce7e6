/// Joins of every kind and strategy. Start at [JoinBuild], then [JoinProbe].
///
/// The build side is first written out as rows, and only then indexed, when its size, its keys' range and their
/// uniqueness are known. The probe's code is generated after that, and does only what that table needs.
@NullMarked
package dev.ingot.codegen.join;

import org.jspecify.annotations.NullMarked;
