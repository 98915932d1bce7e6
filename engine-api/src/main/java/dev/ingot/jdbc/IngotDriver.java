package dev.ingot.jdbc;

import dev.ingot.Engine;
import dev.ingot.engine.Setting;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Properties;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/// Connects to `jdbc:ingot:`, which has an engine of its own, or to `jdbc:ingot:mem:name`, which shares one with the
/// other open connections of that name. Properties are settings.
public final class IngotDriver implements Driver {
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
        Address address = Address.parse(url, properties);
        return JdbcConnection.open(SqlExceptions.guard(() -> SharedEngine.acquire(address)), address);
    }

    @Override
    public boolean acceptsURL(String url) {
        return url.startsWith(Address.PREFIX);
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
