package dev.ingot.planner.parser;

import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.TokenStream;
import org.antlr.v4.runtime.atn.PredictionMode;

/// The generated parser, made to stop at the first error and before it runs out of stack.
final class BoundedParser extends SparkSqlParser {
    private final Nesting nesting = new Nesting();

    BoundedParser(TokenStream tokens, PredictionMode mode) {
        super(tokens);
        removeErrorListeners();
        setErrorHandler(new BailErrorStrategy());
        getInterpreter().setPredictionMode(mode);
    }

    @Override
    public void enterRule(ParserRuleContext context, int state, int rule) {
        nesting.enter(getCurrentToken());
        super.enterRule(context, state, rule);
    }

    @Override
    public void exitRule() {
        super.exitRule();
        nesting.leave(1);
    }
}
