package dev.ingot.jmh.optimizer;

import java.util.List;
import java.util.Map;

/// An optimization, the settings that turn it off, and a query on [#createTables] that needs it.
public enum Optimization {
    /// As written, the two large tables join first. The key to the few wanted stores is a string, so no runtime filter
    /// makes up for that.
    JOIN_ORDER("Join order", "disabled_rules", "ReorderJoins", """
            SELECT count(*), sum(s.amount * r.quantity)
            FROM sales s, returns r, stores t
            WHERE s.ticket = r.ticket AND r.store = t.name AND t.region = 7"""),

    /// The join repeats each sale for every tag of its product, unless the sales are summed first.
    PARTIAL_AGGREGATES(
            "Partial aggregates",
            "disabled_rules",
            "PushAggregateBelowJoin,PushAggregateBelowUnion,PushAggregateBelowExpand,DeduplicateSemiJoinInput",
            """
            SELECT t.tag, sum(s.amount), count(*)
            FROM sales s JOIN tags t ON s.product = t.product
            GROUP BY t.tag ORDER BY t.tag"""),

    /// Every customer's sales are summed, unless the few wanted customers reach the scan. No join order does that.
    RUNTIME_FILTERS("Runtime filters", "disabled_rules", "InjectRuntimeFilters", """
            SELECT count(*), max(s.total)
            FROM (SELECT customer, sum(amount) AS total FROM sales GROUP BY customer) s
            JOIN customers c ON s.customer = c.id
            WHERE c.segment = 7"""),

    /// The sample cannot judge conditions on expressions, so they seem to leave few customers, though they leave nearly
    /// all. The first plan therefore builds a table of those customers' returns, and not of the few wanted sales.
    ADAPTIVE_EXECUTION("Adaptive execution", "adaptive", "false", """
            SELECT count(*), sum(s.amount * r.quantity), max(c.balance + s.amount)
            FROM sales s, returns r, customers c
            WHERE s.ticket = r.ticket AND r.customer = c.id AND s.product < 30
              AND c.balance + c.credit > 10 AND c.balance - c.credit < 990
              AND c.balance * c.credit > 10 AND c.credit - c.balance < 980""");

    private final String title;
    private final String key;
    private final String valueForOff;
    private final String query;

    Optimization(String title, String key, String valueForOff, String query) {
        this.title = title;
        this.key = key;
        this.valueForOff = valueForOff;
        this.query = query;
    }

    public String title() {
        return title;
    }

    public Map<String, String> settingsForOff() {
        return Map.of(key, valueForOff);
    }

    String query() {
        return query;
    }

    /// A shop's tables. Half of the sales are returned, and a customer has 20. The ids of tickets and customers are
    /// sparse and in no order.
    static List<String> createTables(long sales) {
        String ticket = scattered("id");
        String customer = scattered("id % " + sales / 20);
        return List.of(
                "CREATE TABLE sales AS SELECT %s AS ticket, %s AS customer, id * 7919 %% 997 AS product, id %% 89 AS amount FROM range(%s)"
                        .formatted(ticket, customer, sales),
                "CREATE TABLE returns AS SELECT %s AS ticket, %s AS customer, 'store ' || id %% 1009 AS store, id %% 5 AS quantity FROM range(%s)"
                        .formatted(ticket, customer, sales / 2),
                "CREATE TABLE customers AS SELECT %s AS id, id %% 101 AS segment, id %% 1000 AS balance, id * 31 %% 991 AS credit FROM range(%s)"
                        .formatted(customer, sales / 20),
                "CREATE TABLE stores AS SELECT 'store ' || id AS name, id % 100 AS region FROM range(1009)",
                "CREATE TABLE tags AS SELECT id % 997 AS product, id % 53 AS tag FROM range(8 * 997)");
    }

    /// A bijection on numbers below 2^31, into 40 bits.
    private static String scattered(String number) {
        return "(" + number + ") * 2654435761 % 1099511627776";
    }
}
