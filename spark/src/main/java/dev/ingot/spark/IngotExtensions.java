package dev.ingot.spark;

import dev.ingot.spark.host.JvmAccess;
import dev.ingot.spark.plan.Conversion;
import java.util.function.BiFunction;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.SparkSessionExtensionsProvider;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.execution.ColumnarRule;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.internal.SQLConf;
import scala.runtime.BoxedUnit;

/// Switches Ingot on, when `spark.sql.extensions` names it.
public final class IngotExtensions implements SparkSessionExtensionsProvider {
    /// The setting that switches it off again, for the queries that are planned while it is false.
    public static final String ENABLED = "spark.ingot.enabled";

    static {
        JvmAccess.ensure();
    }

    @Override
    public BoxedUnit apply(SparkSessionExtensions extensions) {
        extensions.injectColumnar(_ -> new ColumnarRule() {
            @Override
            public Rule<SparkPlan> preColumnarTransitions() {
                return new WhenEnabled(IngotExtensions::convert);
            }

            @Override
            public Rule<SparkPlan> postColumnarTransitions() {
                return new WhenEnabled((plan, _) -> Conversion.dropTransitions(plan));
            }
        });
        return BoxedUnit.UNIT;
    }

    static boolean isEnabled(SQLConf settings) {
        String value = settings.getConfString(ENABLED, "true").strip();
        if (!value.equalsIgnoreCase("true") && !value.equalsIgnoreCase("false")) {
            throw new IllegalArgumentException(ENABLED + " must be true or false, not '" + value + "'");
        }
        return Boolean.parseBoolean(value);
    }

    private static SparkPlan convert(SparkPlan plan, SQLConf settings) {
        Explanation.register(settings);
        return Conversion.apply(plan, settings);
    }

    private static final class WhenEnabled extends Rule<SparkPlan> {
        private final BiFunction<SparkPlan, SQLConf, SparkPlan> rewrite;

        WhenEnabled(BiFunction<SparkPlan, SQLConf, SparkPlan> rewrite) {
            this.rewrite = rewrite;
        }

        @Override
        public SparkPlan apply(SparkPlan plan) {
            return isEnabled(plan.conf()) ? rewrite.apply(plan, plan.conf()) : plan;
        }
    }
}
