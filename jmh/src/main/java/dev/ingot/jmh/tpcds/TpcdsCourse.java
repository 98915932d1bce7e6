package dev.ingot.jmh.tpcds;

import dev.ingot.cli.tpcds.TpcdsQueries;
import dev.ingot.jmh.race.Course;

/// The 103 query texts.
enum TpcdsCourse implements Course {
    INSTANCE;

    @Override
    public String name(int query) {
        return TpcdsQueries.NAMES.get(query);
    }
}
