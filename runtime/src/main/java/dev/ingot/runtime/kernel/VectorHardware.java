package dev.ingot.runtime.kernel;

import jdk.incubator.vector.VectorShape;

/// Asks the Vector API what the processor has, apart from [Simd] so that it loads without the API.
final class VectorHardware {
    private VectorHardware() {}

    static int preferredBits() {
        return VectorShape.preferredShape().vectorBitSize();
    }
}
