package dev.ingot.runtime.filter;

import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Dictionary;
import org.jspecify.annotations.Nullable;

/// Applies a [ValueMatcher] to one column: to its values, or to its codes by way of [PassingCodes].
final class ValueCondition implements Condition {
    private final int column;
    private final ValueMatcher matcher;
    private final @Nullable Dictionary tableDictionary;

    /// For the dictionary of the whole table, shared by all threads.
    private final PassingCodes tableCodes;

    /// For the dictionaries that come and go, such as those of Parquet chunks.
    private final PassingCodes chunkCodes;

    /// How the column is read must be settled before its encoding is known, so the last batch is the guide.
    private int sparsity;

    ValueCondition(int column, ValueMatcher matcher, @Nullable Dictionary tableDictionary) {
        this(column, matcher, tableDictionary, new PassingCodes(matcher));
    }

    private ValueCondition(
            int column, ValueMatcher matcher, @Nullable Dictionary tableDictionary, PassingCodes tableCodes) {
        this.column = column;
        this.matcher = matcher;
        this.tableDictionary = tableDictionary;
        this.tableCodes = tableCodes;
        chunkCodes = new PassingCodes(matcher);
        sparsity = matcher.sparsity(Integer.BYTES);
    }

    @Override
    public Condition forThread() {
        return new ValueCondition(column, matcher, tableDictionary, tableCodes);
    }

    @Override
    public void apply(BatchColumns batch, Survivors survivors, Workspace workspace) {
        survivors.selectIfSparserThan(sparsity);
        ColumnVector vector = batch.stored(column, survivors.candidates(), survivors.candidateCount());
        survivors.keepNulls(vector, false, workspace);
        if (survivors.count() == 0) {
            return;
        }
        Dictionary dictionary = vector.dictionary();
        ValueMatcher current = dictionary == null
                ? matcher
                : (dictionary == tableDictionary ? tableCodes : chunkCodes).of(dictionary, workspace);
        sparsity = current.sparsity(Workspace.widthOf(vector));
        survivors.selectIfSparserThan(sparsity);
        current.test(vector, survivors.candidates(), survivors.candidateCount(), workspace.mask, workspace);
        survivors.keep(workspace.mask);
    }
}
