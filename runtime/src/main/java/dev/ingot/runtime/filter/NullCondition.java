package dev.ingot.runtime.filter;

/// Keeps the rows in which a column is NULL if `wanted`, and otherwise the rest.
record NullCondition(int column, boolean wanted) implements Condition {
    @Override
    public void apply(BatchColumns batch, Survivors survivors, Workspace workspace) {
        survivors.selectIfSparserThan(ValueMatcher.cheap(Integer.BYTES));
        survivors.keepNulls(
                batch.stored(column, survivors.candidates(), survivors.candidateCount()), wanted, workspace);
    }
}
