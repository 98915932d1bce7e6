package dev.ingot;

import dev.ingot.engine.profile.ProfilePage;
import dev.ingot.engine.profile.RunProfile;
import dev.ingot.runtime.exec.DeepStack;
import java.util.List;

/// Where one run of a statement spent its time. It holds the statement's text and plan, and none of its rows.
public final class QueryProfile {
    private final String sql;
    private final RunProfile run;

    QueryProfile(String sql, RunProfile run) {
        this.sql = sql;
        this.run = run;
    }

    /// One HTML page that needs no other file. For each profile it has the plan with rows, estimates and time, what
    /// each thread did when, and each pipeline's Java.
    public static String toHtml(List<QueryProfile> profiles) {
        return IngotException.guard(() -> DeepStack.call(() -> {
            ProfilePage page = new ProfilePage();
            profiles.forEach(profile -> page.add(profile.sql, profile.run));
            return page.finish();
        }));
    }
}
