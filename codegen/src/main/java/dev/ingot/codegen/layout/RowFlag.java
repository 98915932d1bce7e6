package dev.ingot.codegen.layout;

import dev.ingot.codegen.code.Block;
import dev.ingot.codegen.code.Code;
import dev.ingot.codegen.value.Storage;
import dev.ingot.runtime.vector.Encoding;

/// A byte of a row that is 0 or 1.
public record RowFlag(int offset) {
    public Code isSet(Code address) {
        return Storage.integer(Encoding.INT8, address.plus(offset)).isNotZero();
    }

    public void set(Block block, Code address, Code value) {
        Storage.put(block, Encoding.INT8, address.plus(offset), value);
    }
}
