package dev.ingot.runtime.memory;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/// The address ranges that may be touched, for checked mode. Regions may overlap, since a caller can lend one twice.
final class LiveRegions {
    private record Region(long start, long end) {}

    private static final int RECENT_SLOTS = 1 << 14;
    private static final int RECENT_SHIFT = 8;

    /// For each start address, the end of every region that starts there.
    private final TreeMap<Long, List<Long>> ends = new TreeMap<>();
    private final @Nullable Region[] recent = new Region[RECENT_SLOTS];

    synchronized void add(long address, long bytes) {
        ends.computeIfAbsent(address, start -> new ArrayList<>()).add(address + bytes);
    }

    synchronized void remove(long address, long bytes) {
        List<Long> sameStart = ends.get(address);
        if (sameStart == null || !sameStart.remove(Long.valueOf(address + bytes))) {
            throw new IllegalStateException("no live region of " + bytes + " bytes at " + Long.toHexString(address));
        }
        if (sameStart.isEmpty()) {
            ends.remove(address);
        }
        long slots = Math.min(RECENT_SLOTS, (bytes >>> RECENT_SHIFT) + 2);
        for (long slot = 0; slot < slots; slot++) {
            recent[slotOf(address + (slot << RECENT_SHIFT))] = null;
        }
    }

    void check(long address, long bytes) {
        Region region = recent[slotOf(address)];
        if ((region == null || address < region.start() || address + bytes > region.end() || bytes < 0) && bytes != 0) {
            search(address, bytes);
        }
    }

    private synchronized void search(long address, long bytes) {
        for (var entry : ends.headMap(address, true).descendingMap().entrySet()) {
            long end = Collections.max(entry.getValue());
            if (bytes > 0 && address + bytes <= end) {
                recent[slotOf(address)] = new Region(entry.getKey(), end);
                return;
            }
        }
        throw new IllegalStateException(
                "access to " + bytes + " bytes at " + Long.toHexString(address) + " is outside every live block");
    }

    private static int slotOf(long address) {
        return (int) (address >>> RECENT_SHIFT) & (RECENT_SLOTS - 1);
    }
}
