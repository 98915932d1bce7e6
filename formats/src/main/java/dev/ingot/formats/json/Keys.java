package dev.ingot.formats.json;

import dev.ingot.runtime.function.text.Utf8;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.memory.Memory;
import java.util.Arrays;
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
        /// The key as a file spelled it, with both quotes.
        private long[] words = {};
        private long lastMask;
        private int bytes;
        private @Nullable Key successor;

        private Key(String name, int number) {
            this.name = name;
            this.number = number;
        }

        private boolean isAt(long text) {
            int last = words.length - 1;
            for (int i = 0; i < last; i++) {
                if (Memory.getLong(text + 8L * i) != words[i]) {
                    return false;
                }
            }
            return (Memory.getLong(text + 8L * last) & lastMask) == words[last];
        }

        private void spell(long text, int length) {
            bytes = length;
            words = new long[Math.ceilDiv(length, Long.BYTES)];
            Arrays.setAll(words, i -> Memory.getLong(text + 8L * i));
            lastMask = -1L >>> -(length << 3);
            words[words.length - 1] &= lastMask;
        }
    }

    /// What comes before an object's first key.
    final Key start = new Key("", -1);

    private final Map<String, Key> byName = new LinkedHashMap<>();

    /// Reads a key and its colon.
    Key read(JsonCursor cursor, Key previous, Arena arena) {
        if (cursor.peek() != '"') {
            throw cursor.unexpected("a key in double quotes");
        }
        Key key = previous.successor;
        if (key != null && key.isAt(cursor.next)) {
            cursor.next += key.bytes;
        } else {
            key = lookUp(cursor, arena);
            previous.successor = key;
        }
        cursor.expect(':');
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

    private Key lookUp(JsonCursor cursor, Arena arena) {
        long text = cursor.next;
        cursor.string();
        cursor.unescape(arena);
        Key key = add(Utf8.decode(cursor.token, cursor.length));
        if (key.bytes == 0) {
            key.spell(text, (int) (cursor.next - text));
        }
        return key;
    }
}
