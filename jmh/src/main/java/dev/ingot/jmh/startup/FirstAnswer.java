package dev.ingot.jmh.startup;

import java.sql.Connection;
import java.sql.Driver;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;

/// A plain JDBC program. It makes the driver itself, since `DriverManager` would load both that are on its class path.
public final class FirstAnswer {
    private FirstAnswer() {}

    /// Takes the driver's class and a URL.
    public static void main(String[] arguments) throws ReflectiveOperationException, SQLException {
        Driver driver = Class.forName(arguments[0])
                .asSubclass(Driver.class)
                .getConstructor()
                .newInstance();
        try (Connection connection = driver.connect(arguments[1], new Properties());
                Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery("SELECT 1")) {
            result.next();
            System.out.println(result.getInt(1));
        }
    }
}
