package dev.ingot.runtime.vector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.LimitedBudget;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BatchTest {
    @Test
    void longStringsArePassedOnInSlicesThatFit() {
        try (Allocator allocator = new Allocator(LimitedBudget.unlimited())) {
            int rows = 45;
            ColumnVector views = new ColumnVector(Encoding.VIEWS, allocator.allocate((long) rows * Views.BYTES), 0);
            List<Integer> lengths =
                    IntStream.range(0, rows).mapToObj(row -> 100 + row).toList();
            for (int row = 0; row < rows; row++) {
                Views.put(views.values() + (long) row * Views.BYTES, 0, lengths.get(row));
            }

            List<List<Integer>> slices = new ArrayList<>();
            new Batch(rows, List.of(views))
                    .forEachSlice(
                            2000,
                            slice -> slices.add(IntStream.range(0, slice.rows())
                                    .mapToObj(row ->
                                            Strings.length(slice.columns().getFirst(), row))
                                    .toList()));
            assertThat(slices.stream().flatMap(List::stream)).containsExactlyElementsOf(lengths);
            assertThat(slices)
                    .allMatch(
                            slice -> slice.stream().mapToInt(Integer::intValue).sum() <= 2000);
        }
    }
}
