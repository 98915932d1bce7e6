package dev.ingot.runtime.nested;

/// A stable merge sort of the indexes of an array, turned inside out: the caller asks for the next pair and answers how
/// it compares. So the comparison can be generated code, and an inconsistent one does no harm.
public final class IndexSort {
    private int[] source = {};
    private int[] target = {};
    private int count;
    private int run;
    private int left;
    private int middle;
    private int right;
    private int end;
    private int next;

    /// Sorts the indexes of an array's elements, among which NULL is the least.
    public IndexSort sort(long array, ValueOrder order, boolean ascending) {
        start(PackedArray.count(array));
        while (hasPair()) {
            int comparison = order.compareElements(array, later(), array, earlier());
            answer(ascending ? comparison : -comparison);
        }
        return this;
    }

    public void start(int elements) {
        if (source.length < elements) {
            NestedWriter.checkCount(elements);
            source = new int[elements];
            target = new int[elements];
        }
        count = elements;
        for (int index = 0; index < count; index++) {
            source[index] = index;
        }
        run = 1;
        startMerge(0);
    }

    /// Moves on until two elements must be compared. False once all are in order.
    public boolean hasPair() {
        while (run < count && (left == middle || right == end)) {
            System.arraycopy(source, left, target, next, middle - left);
            System.arraycopy(source, right, target, next, end - right);
            if (end == count) {
                int[] merged = target;
                target = source;
                source = merged;
                run *= 2;
            }
            startMerge(end == count ? 0 : end);
        }
        return run < count;
    }

    public int earlier() {
        return source[left];
    }

    public int later() {
        return source[right];
    }

    /// Takes a negative `order` if [#later] belongs before [#earlier].
    public void answer(int order) {
        target[next++] = order < 0 ? source[right++] : source[left++];
    }

    /// The index of the element that ends up at `position`.
    public int at(int position) {
        return source[position];
    }

    private void startMerge(int first) {
        left = first;
        next = first;
        middle = (int) Math.min(count, (long) first + run);
        right = middle;
        end = (int) Math.min(count, (long) middle + run);
    }
}
