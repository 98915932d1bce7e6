package dev.ingot.codegen.code;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ingot.codegen.ClassCache;
import dev.ingot.codegen.program.Program;
import dev.ingot.codegen.program.Workspace;
import dev.ingot.codegen.value.Storage;
import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.LimitedBudget;
import dev.ingot.runtime.memory.Memory;
import java.util.function.BiFunction;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ClassBuilderTest {
    private final ClassCache cache = new ClassCache(2);
    private final Allocator allocator = new Allocator(LimitedBudget.unlimited());

    @AfterEach
    void close() {
        allocator.close();
    }

    @Test
    void aHugeLoopBodyIsSplitAndStillComputesTheSame() {
        int terms = 6000;
        long expected = 0;
        for (int i = 0; i < 3; i++) {
            for (int term = 0; term < terms; term++) {
                expected = expected % 2 == 0 ? expected * 31 + term + i : expected - 1;
            }
        }
        long actual = run((program, block) -> {
            Variable total = block.declare("total", Code.ofLong(0));
            Block.Loop loop = block.countTo(Code.ofInt(3));
            for (int term = 0; term < terms; term++) {
                Block.Branches even = loop.body()
                        .branch(Operator.REMAINDER.apply(total, Code.ofLong(2)).isZero());
                even.then()
                        .assign(
                                total,
                                total.times(Code.ofLong(31))
                                        .plus(program.number(term))
                                        .plus(loop.counter()));
                even.otherwise().assign(total, total.minus(Code.ofLong(1)));
            }
            return total;
        });
        assertThat(actual).isEqualTo(expected);
        assertThat(cache.largestMethod()).isBetween(1, 8000);
    }

    @Test
    void printingKeepsTheTreesOrderOfOperations() {
        assertThat(run((program, _) -> {
                    Code ten = program.number(10);
                    return ten.minus(ten.minus(Code.ofLong(-3)))
                            .times(ten.plus(Code.ofLong(Long.MIN_VALUE)).to(int.class));
                }))
                .isEqualTo(-30);
    }

    @Test
    void illTypedCodeIsRefusedAsItIsBuilt() {
        assertThatThrownBy(() -> Code.TRUE.plus(Code.ofLong(1))).isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> Code.call(Memory.class, "putInt", Code.ofLong(0), Code.ofLong(1)))
                .isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void parametersShareAClassAndTheCacheIsBounded() {
        assertThat(run((program, _) -> program.number(1))).isEqualTo(1);
        assertThat(run((program, _) -> program.number(2))).isEqualTo(2);
        assertThat(cache.compilations()).isEqualTo(1);
        run((_, _) -> Code.ofLong(3));
        run((_, _) -> Code.ofLong(4));
        run((program, _) -> program.number(5));
        assertThat(cache.compilations()).isEqualTo(4);
    }

    private long run(BiFunction<Program, Block, Code> generate) {
        Program program = new Program(allocator);
        Block body = program.code().entry("compute").body();
        long result = allocator.allocate(Long.BYTES);
        Storage.putWord(body, program.number(result), generate.apply(program, body));
        program.instantiate(cache.get(program.source()), new Workspace(QueryResources.serial(allocator)))
                .run(0);
        return Memory.getLong(result);
    }
}
