package dev.ingot.runtime.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.memory.LimitedBudget;
import dev.ingot.runtime.vector.Bitmaps;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class ByteMasksTest {
    @Test
    void masksAgreeWithTheBytes() {
        SplittableRandom random = new SplittableRandom(6);
        int blocks = 200;
        byte[] bytes = new byte[blocks * ByteMasks.BLOCK];
        random.nextBytes(bytes);
        try (Allocator allocator = new Allocator(LimitedBudget.unlimited())) {
            long text = new Arena(allocator).copyOf(bytes);
            long masks = allocator.allocate((long) blocks * ByteMasks.MASKS_BYTES);
            long digits = allocator.allocate((long) blocks * Long.BYTES);
            ByteMasks.classify(text, blocks, (byte) ';', (byte) '"', masks);
            ByteMasks.markDigits(text, blocks, digits);
            for (int at = 0; at < bytes.length; at++) {
                long block = masks + (long) (at / ByteMasks.BLOCK) * ByteMasks.MASKS_BYTES;
                int bit = at % ByteMasks.BLOCK;
                assertThat(Bitmaps.get(block + ByteMasks.SEPARATORS, bit)).isEqualTo("\r\n;".indexOf(bytes[at]) >= 0);
                assertThat(Bitmaps.get(block + ByteMasks.QUOTES, bit)).isEqualTo("\r\n\"".indexOf(bytes[at]) >= 0);
                assertThat(Bitmaps.get(digits, at)).isEqualTo(bytes[at] >= '0' && bytes[at] <= '9');
            }
        }
    }
}
