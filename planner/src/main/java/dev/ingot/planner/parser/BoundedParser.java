package dev.ingot.planner.parser;

import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.TokenStream;
import org.antlr.v4.runtime.atn.PredictionMode;

/// The generated parser, made to stop at the first error and before it runs out of stack.
final class BoundedParser extends SparkSqlParser {
    /// So many rules inside each other count as a level.
    private static final int RULES_PER_LEVEL = 3;

    private int rules;

    BoundedParser(TokenStream tokens, PredictionMode mode) {
        super(tokens);
        removeErrorListeners();
        setErrorHandler(new BailErrorStrategy());
        getInterpreter().setPredictionMode(mode);
    }

    @Override
    public void enterRule(ParserRuleContext context, int state, int rule) {
        Nesting.check(++rules / RULES_PER_LEVEL, getCurrentToken());
        super.enterRule(context, state, rule);
    }

    @Override
    public void exitRule() {
        super.exitRule();
        rules--;
    }
}
