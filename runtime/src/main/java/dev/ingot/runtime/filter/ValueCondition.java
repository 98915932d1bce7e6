package dev.ingot.runtime.filter;

import dev.ingot.runtime.kernel.Masks;
import dev.ingot.runtime.vector.Bitmaps;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Dictionary;
import org.jspecify.annotations.Nullable;

/// Applies a [ValueMatcher] to one column: to its values, or to its codes by way of [PassingCodes].
final class ValueCondition implements Condition {
    private final int column;
    private final ValueMatcher matcher;
    private final @Nullable Dictionary tableDictionary;
    private final boolean passesNulls;

    /// For the dictionary of the whole table, shared by all threads.
    private final PassingCodes tableCodes;

    /// For the dictionaries that come and go, such as those of Parquet chunks.
    private final PassingCodes chunkCodes;

    /// How the column is read must be settled before its encoding is known, so the last batch is the guide.
    private int sparsity;

    ValueCondition(int column, ValueMatcher matcher, @Nullable Dictionary tableDictionary, boolean passesNulls) {
        this(column, matcher, tableDictionary, passesNulls, new PassingCodes(matcher));
    }

    private ValueCondition(
            int column,
            ValueMatcher matcher,
            @Nullable Dictionary tableDictionary,
            boolean passesNulls,
            PassingCodes tableCodes) {
        this.column = column;
        this.matcher = matcher;
        this.tableDictionary = tableDictionary;
        this.passesNulls = passesNulls;
        this.tableCodes = tableCodes;
        chunkCodes = new PassingCodes(matcher);
        sparsity = matcher.sparsity(Integer.BYTES);
    }

    @Override
    public Condition forThread() {
        return new ValueCondition(column, matcher, tableDictionary, passesNulls, tableCodes);
    }

    @Override
    public void apply(BatchColumns batch, Survivors survivors, Workspace workspace) {
        survivors.selectIfSparserThan(sparsity);
        ColumnVector vector = batch.stored(column, survivors.candidates(), survivors.candidateCount());
        if (!passesNulls) {
            survivors.keepNulls(vector, false, workspace);
        }
        if (survivors.count() == 0) {
            return;
        }
        Dictionary dictionary = vector.dictionary();
        ValueMatcher current = dictionary == null
                ? matcher
                : (dictionary == tableDictionary ? tableCodes : chunkCodes).of(dictionary, workspace);
        sparsity = current.sparsity(Workspace.widthOf(vector));
        survivors.selectIfSparserThan(sparsity);
        if (passesNulls && vector.validity() != 0) {
            testOrNull(current, vector, survivors.candidates(), survivors.candidateCount(), workspace);
        } else {
            current.test(vector, survivors.candidates(), survivors.candidateCount(), workspace.mask, workspace);
        }
        survivors.keep(workspace.mask);
    }

    /// Whatever lies in the place of a NULL may be tested as a number, but not followed as a string.
    private static void testOrNull(
            ValueMatcher matcher, ColumnVector vector, long selection, int count, Workspace workspace) {
        if (matcher instanceof StringMatcher strings) {
            Bitmaps.gather(vector.validity(), selection, count, workspace.mask);
            Masks.trim(workspace.mask, count);
            strings.confirm(vector, selection, count, workspace.mask);
        } else {
            matcher.test(vector, selection, count, workspace.mask, workspace);
        }
        Bitmaps.gather(vector.validity(), selection, count, workspace.otherMask);
        Masks.not(workspace.otherMask, count);
        Masks.or(workspace.mask, workspace.otherMask, count);
    }
}
