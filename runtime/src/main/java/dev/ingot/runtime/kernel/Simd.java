package dev.ingot.runtime.kernel;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;

/// Decides, once, whether kernels use the Vector API and at which width.
public final class Simd {
    /// The system property that caps the width: 128, 256 or 512 bits, or 0 for the portable kernels.
    public static final String PROPERTY = "ingot.simd.bits";

    private static final int NARROWEST = 128;
    private static final int WIDEST = 512;
    private static final int C2_TIER = 4;

    /// The width of a vector, or 0 if kernels are portable.
    public static final int BITS = chooseBits();

    public static final boolean ENABLED = BITS != 0;

    private Simd() {}

    /// How many of `count` rows lie in whole blocks of 64.
    static int wholeBlocks(int count) {
        return count & -Long.SIZE;
    }

    private static int chooseBits() {
        if (!isWanted()
                || !hasVectorApi()
                || !hasClass("com.sun.management.HotSpotDiagnosticMXBean")
                || !compilesVectors()) {
            return 0;
        }
        int bits = Integer.highestOneBit(Math.min(cap(), VectorHardware.preferredBits()));
        return bits < NARROWEST ? 0 : bits;
    }

    /// Whether the [#PROPERTY] leaves room for vectors.
    public static boolean isWanted() {
        return cap() >= NARROWEST;
    }

    private static int cap() {
        return Math.min(Integer.getInteger(PROPERTY, WIDEST), WIDEST);
    }

    /// Whether the JVM has the module, from its flags or loaded later.
    public static boolean hasVectorApi() {
        return hasClass("jdk.incubator.vector.VectorSpecies");
    }

    private static boolean hasClass(String name) {
        try {
            Class.forName(name, false, Simd.class.getClassLoader());
            return true;
        } catch (ClassNotFoundException _) {
            return false;
        }
    }

    /// An operation that C2 does not turn into an instruction is far slower than scalar code. That is all of them
    /// without C2, and shifts by a vector on x86 before AVX2.
    private static boolean compilesVectors() {
        boolean c2 = option("UseCompiler").equals("true")
                && option("TieredStopAtLevel").equals(Integer.toString(C2_TIER))
                && !option("UseJVMCICompiler").equals("true")
                && !System.getProperty("java.vm.info", "").contains("emulated-client");
        return c2
                && (System.getProperty("os.arch", "").equals("aarch64")
                        || option("UseAVX").compareTo("2") >= 0);
    }

    /// The value of a HotSpot option, or the empty string if this JVM has none of that name.
    private static String option(String name) {
        try {
            HotSpotDiagnosticMXBean hotSpot = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
            return hotSpot == null ? "" : hotSpot.getVMOption(name).getValue();
        } catch (IllegalArgumentException unknown) {
            return "";
        }
    }
}
