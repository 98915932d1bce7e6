package dev.ingot.runtime.hash;

import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.row.RowBuffer;
import dev.ingot.runtime.row.RowPage;
import java.util.ArrayList;
import java.util.List;

/// Groups rows whose words ascend: a group ends where the word changes, so there is no table to look in.
/// Only the first and the last group of a morsel can have rows in other morsels.
public final class RunGrouper implements Grouper {
    /// The groups of one morsel, in order.
    public record Run(int position, List<RowPage> groups) {}

    private final RowBuffer buffer;
    private final int stride;
    private final List<Run> runs = new ArrayList<>();
    private long lastGroup;

    public RunGrouper(Arena arena, int stride) {
        this.buffer = new RowBuffer(arena, stride);
        this.stride = stride;
    }

    @Override
    public void locate(long words, int count, long groups) {
        int first = 0;
        if (lastGroup != 0) {
            long lastWord = Memory.getLong(lastGroup);
            for (; first < count && Memory.getLong(words + ((long) first << 3)) == lastWord; first++) {
                Memory.putLong(groups + ((long) first << 3), lastGroup);
            }
        }
        if (first < count) {
            long offset = (long) first << 3;
            openGroups(words + offset, count - first, groups + offset);
        }
    }

    public void endMorsel(int position) {
        if (lastGroup != 0) {
            runs.add(new Run(position, buffer.drain()));
            lastGroup = 0;
        }
    }

    public List<Run> runs() {
        return runs;
    }

    private void openGroups(long words, int count, long groups) {
        long stride = this.stride;
        long start = buffer.reserve(count);
        long group = start;
        long previous = Memory.getLong(words);
        for (int i = 0; i < count; i++) {
            long word = Memory.getLong(words + ((long) i << 3));
            group += changed(previous, word) & stride;
            Memory.putLong(groups + ((long) i << 3), group);
            previous = word;
        }
        Memory.fill(start, group + stride - start, (byte) 0);
        for (int i = 0; i < count; i++) {
            Memory.putLong(Memory.getLong(groups + ((long) i << 3)), Memory.getLong(words + ((long) i << 3)));
        }
        buffer.commit(group + stride);
        lastGroup = group;
    }

    /// All ones if the words differ, else 0, without a branch.
    static long changed(long previous, long word) {
        long difference = word ^ previous;
        return (difference | -difference) >> 63;
    }
}
