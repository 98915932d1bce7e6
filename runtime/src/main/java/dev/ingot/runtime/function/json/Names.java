package dev.ingot.runtime.function.json;

import dev.ingot.runtime.kernel.Hashing;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.vector.Strings;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Finds a key's bytes among some names. Of two equal names, the last counts. Thread-safe.
final class Names {
    /// Up to 16 bytes, a name is told by its length and its first and last words.
    @SuppressWarnings("ArrayRecordComponent")
    private record Name(int index, byte[] bytes, long head, long tail) {}

    private final @Nullable Name[] slots;

    Names(List<String> names) {
        slots = new Name[Integer.highestOneBit(names.size() + 1) * 4];
        for (int index = names.size() - 1; index >= 0; index--) {
            byte[] bytes = names.get(index).getBytes(StandardCharsets.UTF_8);
            ByteBuffer words = ByteBuffer.wrap(Arrays.copyOf(bytes, Math.max(bytes.length, Long.BYTES)))
                    .order(ByteOrder.LITTLE_ENDIAN);
            Name name = new Name(index, bytes, words.getLong(0), words.getLong(words.limit() - Long.BYTES));
            int slot = firstSlot(name.head, name.tail);
            while (slots[slot] != null) {
                slot = (slot + 1) & (slots.length - 1);
            }
            slots[slot] = name;
        }
    }

    /// The index of the name that the text spells, or -1.
    int indexOf(long text, int length) {
        long head = Memory.getPartialLong(text, Math.min(length, Long.BYTES));
        long tail = length > Long.BYTES ? Memory.getLong(text + length - Long.BYTES) : head;
        for (int slot = firstSlot(head, tail); ; slot = (slot + 1) & (slots.length - 1)) {
            Name name = slots[slot];
            if (name == null) {
                return -1;
            }
            if (name.head == head
                    && name.tail == tail
                    && name.bytes.length == length
                    && (length <= 2 * Long.BYTES || Strings.equal(text, length, name.bytes))) {
                return name.index;
            }
        }
    }

    private int firstSlot(long head, long tail) {
        return (int) (Hashing.mix(head * 31 + tail) >>> Integer.SIZE) & (slots.length - 1);
    }
}
