package dev.ingot.runtime.vector;

/// The values that a column's codes stand for, none of them NULL. Codes compare only within one dictionary, so two
/// dictionaries are equal only if they are the same object.
public final class Dictionary {
    private final ColumnVector entries;
    private final int size;
    private final boolean sorted;

    public Dictionary(ColumnVector entries, int size, boolean sorted) {
        this.entries = entries;
        this.size = size;
        this.sorted = sorted;
    }

    public ColumnVector entries() {
        return entries;
    }

    public int size() {
        return size;
    }

    /// Whether entries are known to be distinct and ascending, so that codes compare as their values do.
    public boolean sorted() {
        return sorted;
    }

    /// The code of a string, or -1. The dictionary must be [#sorted()].
    public int find(long address, int length) {
        int low = 0;
        for (int high = size; low < high; ) {
            int middle = (low + high) >>> 1;
            int order =
                    Strings.compare(address, length, Strings.address(entries, middle), Strings.length(entries, middle));
            if (order == 0) {
                return middle;
            }
            low = order > 0 ? middle + 1 : low;
            high = order < 0 ? middle : high;
        }
        return -1;
    }
}
