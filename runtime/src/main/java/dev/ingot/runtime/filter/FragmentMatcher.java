package dev.ingot.runtime.filter;

import dev.ingot.runtime.kernel.Masks;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.type.Bytes;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Strings;
import java.util.ArrayList;
import java.util.List;

/// Whether a string holds any of a few fragments, if the bit that tells the case of a letter is ignored in every byte.
final class FragmentMatcher implements ValueMatcher {
    private final List<Infixes> fragments = new ArrayList<>();

    FragmentMatcher(List<Bytes> fragments, Arena constants) {
        for (Bytes fragment : fragments) {
            byte[] folded = fragment.toArray();
            for (int i = 0; i < folded.length; i++) {
                folded[i] |= Strings.CASE_BIT;
            }
            this.fragments.add(new Infixes(List.of(Literal.of(new Bytes(folded), constants)), Strings.CASE_BIT));
        }
    }

    @Override
    public void test(ColumnVector vector, long selection, int count, long mask, Workspace workspace) {
        Masks.clear(mask, count);
        for (Infixes fragment : fragments) {
            fragment.search(vector, selection, count, workspace.otherMask);
            Masks.or(mask, workspace.otherMask, count);
        }
    }
}
