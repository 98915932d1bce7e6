package dev.ingot.formats.json;

import dev.ingot.runtime.function.text.Utf8;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.memory.Memory;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Numbers the keys of the objects at one place. Objects mostly repeat their order, so each key remembers the one that
/// last followed it, and its text is compared in place before any string is made.
final class Keys {
    static final class Key {
        final String name;
        final int number;
        /// The key as a file spelled it, from its first quote to its colon; and the first two words of that.
        private byte[] spelling = {};

        private long first;
        private long firstMask;
        private long second;
        private long secondMask;
        private int bytes;
        private @Nullable Key successor;

        private Key(String name, int number) {
            this.name = name;
            this.number = number;
        }

        private boolean isAt(long text) {
            if ((((Memory.getLong(text) & firstMask) ^ first)
                            | ((Memory.getLong(text + Long.BYTES) & secondMask) ^ second))
                    != 0) {
                return false;
            }
            for (int at = 2 * Long.BYTES; at < spelling.length; at++) {
                if (Memory.getByte(text + at) != spelling[at]) {
                    return false;
                }
            }
            return true;
        }

        private void spell(long text, int length) {
            spelling = Memory.getBytes(text, length);
            bytes = length;
            firstMask = mask(length);
            secondMask = mask(length - Long.BYTES);
            first = Memory.getLong(text) & firstMask;
            second = Memory.getLong(text + Long.BYTES) & secondMask;
        }

        private static long mask(int bytes) {
            return bytes <= 0 ? 0 : -1L >>> -(Math.min(bytes, Long.BYTES) << 3);
        }
    }

    /// What comes before an object's first key.
    final Key start = new Key("", -1);

    private final Map<String, Key> byName = new LinkedHashMap<>();

    /// Reads a key and its colon.
    Key read(FileCursor cursor, Key previous, Arena arena) {
        Key key = previous.successor;
        cursor.peek();
        if (key != null && key.isAt(cursor.next)) {
            cursor.next += key.bytes;
            return key;
        }
        key = lookUp(cursor, arena);
        previous.successor = key;
        return key;
    }

    Key add(String name) {
        Key key = byName.get(name);
        if (key == null) {
            key = new Key(name, byName.size());
            byName.put(name, key);
        }
        return key;
    }

    List<String> names() {
        return List.copyOf(byName.keySet());
    }

    private Key lookUp(FileCursor cursor, Arena arena) {
        if (cursor.peek() != '"') {
            throw cursor.unexpected("a key in double quotes");
        }
        long text = cursor.next;
        cursor.string();
        cursor.unescape(arena);
        Key key = add(Utf8.decode(cursor.token, cursor.length));
        cursor.expect(':');
        key.spell(text, (int) (cursor.next - text));
        return key;
    }
}
