package dev.ingot.jdbc;

import dev.ingot.Engine;
import dev.ingot.IngotException;
import dev.ingot.engine.Setting;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Properties;
import java.util.Set;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/// Connects to `jdbc:ingot:`. Each connection has an engine of its own, and its properties are that engine's settings.
public final class IngotDriver implements Driver {
    static final String URL = "jdbc:ingot:";

    /// Tools send these whether or not the user gave any.
    private static final Set<String> CREDENTIALS = Set.of("user", "password");

    static {
        try {
            DriverManager.registerDriver(new IngotDriver());
        } catch (SQLException failure) {
            throw new IllegalStateException(failure);
        }
    }

    @Override
    public @Nullable Connection connect(String url, @Nullable Properties properties) throws SQLException {
        if (!acceptsURL(url)) {
            return null;
        }
        if (!url.equals(URL)) {
            throw SqlExceptions.unsupported("Ingot has no database file, so \"" + url.substring(URL.length())
                    + "\" would keep nothing: connect to " + URL + " and give settings as properties");
        }
        try {
            Engine.Builder builder = Engine.builder();
            if (properties != null) {
                properties.stringPropertyNames().forEach(key -> configure(builder, key, properties.getProperty(key)));
                // Values that were put as numbers or booleans are not among the string properties.
                properties.forEach((key, value) -> configure(builder, key.toString(), value.toString()));
            }
            return new JdbcConnection(builder.open()).facade();
        } catch (IngotException failure) {
            throw SqlExceptions.of(failure);
        }
    }

    private static void configure(Engine.Builder builder, String key, String value) {
        if (!CREDENTIALS.contains(key)) {
            builder.set(key, value);
        }
    }

    @Override
    public boolean acceptsURL(String url) {
        return url.startsWith(URL);
    }

    @Override
    public DriverPropertyInfo[] getPropertyInfo(String url, @Nullable Properties properties) {
        return Setting.ALL.stream()
                .map(setting -> {
                    DriverPropertyInfo info = new DriverPropertyInfo(setting.key(), setting.defaultText());
                    info.description = setting.meaning();
                    return info;
                })
                .toArray(DriverPropertyInfo[]::new);
    }

    @Override
    public int getMajorVersion() {
        return versionPart(0);
    }

    @Override
    public int getMinorVersion() {
        return versionPart(1);
    }

    static int versionPart(int index) {
        return Integer.parseInt(Engine.version().split("\\D", -1)[index]);
    }

    @Override
    public boolean jdbcCompliant() {
        return false;
    }

    @Override
    public Logger getParentLogger() throws SQLFeatureNotSupportedException {
        return Logger.getLogger("dev.ingot");
    }
}
