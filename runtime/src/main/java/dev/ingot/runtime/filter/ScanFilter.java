package dev.ingot.runtime.filter;

import dev.ingot.runtime.type.Bytes;
import dev.ingot.runtime.type.CompareOp;
import dev.ingot.runtime.type.Range;
import java.util.List;

/// A predicate that precompiled kernels apply to a batch, before any generated code sees it. None can fail.
/// Columns are indexes into [ScanRequest#columns()].
public sealed interface ScanFilter {
    /// The column that is tested, or the left one of two.
    int column();

    /// Whether a row whose column is NULL passes. For a cutoff, that may change once it has a bound.
    default boolean passesNull() {
        return false;
    }

    record IsNull(int column) implements ScanFilter {
        @Override
        public boolean passesNull() {
            return true;
        }
    }

    record IsNotNull(int column) implements ScanFilter {}

    /// For a type carried as an integer.
    record InRange(int column, Range range, boolean negated) implements ScanFilter {}

    /// For a type carried as an integer.
    record InIntegers(int column, List<Long> values, boolean negated) implements ScanFilter {}

    /// For FLOAT and DOUBLE, in Spark's order: NaN is the greatest value, and the two zeros are equal.
    record CompareFloating(int column, CompareOp op, double value) implements ScanFilter {}

    /// For FLOAT and DOUBLE, whose two zeros are equal. No value is NaN. Each takes a pass, so there should be few.
    record InFloating(int column, List<Double> values, boolean negated) implements ScanFilter {}

    /// For two columns of one type that is carried as an integer.
    record CompareColumns(int left, CompareOp op, int right) implements ScanFilter {
        @Override
        public int column() {
            return left;
        }
    }

    record CompareString(int column, CompareOp op, Bytes value) implements ScanFilter {}

    record InStrings(int column, List<Bytes> values, boolean negated) implements ScanFilter {}

    /// The string starts with `prefix`, ends with `suffix`, and holds the `infixes` in order between them.
    record Matches(int column, Bytes prefix, List<Bytes> infixes, Bytes suffix, boolean negated)
            implements ScanFilter {}

    /// The string may hold one of the `fragments`, none of them empty, with its ASCII letters in either case. This only
    /// spares a costlier test: others may pass too, and the scan may stop applying it.
    record MayContain(int column, List<Bytes> fragments) implements ScanFilter {}

    /// A join's keys, for a type carried as an integer. The scan may stop applying one that is `optional`.
    record InKeys(int column, KeySet keys, boolean optional) implements ScanFilter {
        public InKeys(int column, KeySet keys) {
            this(column, keys, true);
        }
    }

    /// The row may yet be among a top-N's. This tightens as the scan goes on, and the scan may stop applying it.
    record WithinCutoff(int column, Cutoff cutoff) implements ScanFilter {
        @Override
        public boolean passesNull() {
            return cutoff.passesNull();
        }
    }
}
