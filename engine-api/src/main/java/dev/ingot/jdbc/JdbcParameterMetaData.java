package dev.ingot.jdbc;

import java.sql.ParameterMetaData;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/// The types that a statement expects of its parameters. One that it says nothing of is `Types.OTHER`.
public abstract class JdbcParameterMetaData extends JdbcObject implements ParameterMetaData {
    private final List<Optional<String>> types;

    JdbcParameterMetaData(List<Optional<String>> types) {
        this.types = types;
    }

    private JdbcType type(int parameter) throws SQLException {
        return JdbcType.of(getParameterTypeName(parameter));
    }

    @Override
    public int getParameterCount() {
        return types.size();
    }

    @Override
    public String getParameterTypeName(int parameter) throws SQLException {
        return types.get(SqlExceptions.parameterIndex(parameter, types.size())).orElse("UNKNOWN");
    }

    @Override
    public int getParameterType(int parameter) throws SQLException {
        return type(parameter).code();
    }

    @Override
    public String getParameterClassName(int parameter) throws SQLException {
        return type(parameter).javaClass().getName();
    }

    @Override
    public int getPrecision(int parameter) throws SQLException {
        return type(parameter).precision();
    }

    @Override
    public int getScale(int parameter) throws SQLException {
        return type(parameter).scale();
    }

    @Override
    public boolean isSigned(int parameter) throws SQLException {
        return type(parameter).isNumber();
    }

    @Override
    public int isNullable(int parameter) {
        return parameterNullableUnknown;
    }

    @Override
    public int getParameterMode(int parameter) {
        return parameterModeIn;
    }
}
