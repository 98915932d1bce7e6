package dev.ingot.planner.expr;

import dev.ingot.runtime.aggregate.Aggregator;
import dev.ingot.runtime.function.ScalarFunction;
import org.jspecify.annotations.Nullable;

/// What an aggregate call computes. Over no rows all but [#COUNT] give NULL.
public sealed interface AggregateFunction {
    Basic COUNT = Basic.COUNT;
    Basic SUM = Basic.SUM;
    Basic AVG = Basic.AVG;
    Basic MIN = Basic.MIN;
    Basic MAX = Basic.MAX;
    Basic ANY_VALUE = Basic.ANY_VALUE;

    String name();

    /// Those that the optimizer knows enough of to move them past other operators.
    enum Basic implements AggregateFunction {
        /// The rows in which no argument is NULL; with no arguments, all rows.
        COUNT,
        /// Adds integers and decimals exactly, at the argument's scale, and floating-point values as doubles.
        /// The call's type bounds the total: a partial sum of BIGINT may be typed DECIMAL(38,0).
        SUM,
        /// The optimizer rewrites it into the two above.
        AVG,
        MIN,
        MAX,
        /// The value of any one row, NULL or not.
        ANY_VALUE
    }

    /// The first argument, NULL or not, of one particular row.
    enum Pick implements AggregateFunction {
        FIRST,
        LAST,
        /// The row whose second argument is least and not NULL.
        MIN_BY,
        MAX_BY
    }

    /// A state of the runtime's, which skips the rows in which an argument is NULL.
    ///
    /// @param finisher makes the result of the state's bytes. Without one, those bytes are the result
    /// @param tallyFinisher makes the same result of a [dev.ingot.runtime.aggregate.Tally] of the first argument
    record Stateful(
            String name,
            Aggregator aggregator,
            Input input,
            @Nullable ScalarFunction finisher,
            @Nullable ScalarFunction tallyFinisher)
            implements AggregateFunction {
        public Stateful(String name, Aggregator aggregator, Input input, @Nullable ScalarFunction finisher) {
            this(name, aggregator, input, finisher, null);
        }

        public enum Input {
            VALUES,
            /// Values of which a repeat changes nothing, but takes room.
            SET,
            /// Values, and last a BIGINT by which they are ordered. It is constant as long as they arrive in order.
            SEQUENCE,
            /// Values, and last how often they occur, which is 0 as long as they arrive uncounted.
            COUNTED,
            /// The bytes of other states.
            STATES
        }

        /// The state alone, fed with `other`.
        public Stateful unfinished(Input other) {
            return new Stateful(other == Input.STATES ? "merge" : "state", aggregator, other, null);
        }
    }
}
