/// ORDER BY, with and without a limit. Start at [SpillingSorter] and [TopN]; windows use [Sorter], and merge
/// joins [RowSorter].
///
/// - Rows are stored whole ([RowLayout]) and dealt into ranges that fit the cache ([ParallelSort]). Within one, what is
///   sorted is [Entries]: a key word and a row.
/// - [NormalizedKey] turns the keys into words that order as unsigned integers. Later words are made only for ties.
/// - The order is Spark's: NaN is the greatest value, the two zeros are equal, and strings compare as unsigned bytes.
///   Rows with equal keys keep their order, but for a top-N, which may keep any of them.
@NullMarked
package dev.ingot.runtime.sort;

import org.jspecify.annotations.NullMarked;
