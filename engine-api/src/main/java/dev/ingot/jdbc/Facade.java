package dev.ingot.jdbc;

import dev.ingot.IngotException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.SQLClientInfoException;
import java.sql.SQLException;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Presents a [JdbcObject] as its JDBC interface, and does what is the same for every method: it refuses those that
/// the object lacks, fails once the object is closed, turns a column's label into its index, and translates errors.
final class Facade implements InvocationHandler {
    private static final Set<String> ALLOWED_WHEN_CLOSED = Set.of("close", "abort", "isValid");

    /// How an interface's method is served.
    private record Route(@Nullable Method target, boolean byLabel, boolean needsOpen) {}

    private static final ClassValue<Map<Method, Route>> ROUTES = new ClassValue<>() {
        @Override
        protected Map<Method, Route> computeValue(Class<?> implementation) {
            return new ConcurrentHashMap<>();
        }
    };

    private final Class<?> type;
    private final JdbcObject<?> object;
    private final Map<Method, Route> routes;

    private Facade(Class<?> type, JdbcObject<?> object) {
        this.type = type;
        this.object = object;
        routes = ROUTES.get(object.getClass());
    }

    static <T> T of(Class<T> type, JdbcObject<T> object) {
        return type.cast(
                Proxy.newProxyInstance(Facade.class.getClassLoader(), new Class<?>[] {type}, new Facade(type, object)));
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
        Route route = routes.get(method);
        if (route == null) {
            route = routes.computeIfAbsent(method, this::route);
        }
        if (route.target() == null) {
            return common(proxy, method, arguments);
        }
        if (route.needsOpen() && !object.isOpen()) {
            throw SqlExceptions.closed(type);
        }
        if (route.byLabel()) {
            arguments[0] = ((JdbcResultSet) object).findColumn((String) arguments[0]);
        }
        try {
            return route.target().invoke(object, arguments);
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause() instanceof IngotException failure
                    ? object.translate(failure)
                    : Objects.requireNonNull(thrown.getCause());
        }
    }

    private Route route(Method method) {
        Class<?>[] parameters = method.getParameterTypes();
        boolean byLabel = object instanceof JdbcResultSet
                && method.getName().startsWith("get")
                && parameters.length > 0
                && parameters[0] == String.class;
        if (byLabel) {
            parameters[0] = int.class;
        }
        try {
            Method target = object.getClass().getMethod(method.getName(), parameters);
            target.setAccessible(true);
            return new Route(
                    method.getDeclaringClass() == Object.class ? null : target,
                    byLabel,
                    !ALLOWED_WHEN_CLOSED.contains(method.getName()));
        } catch (NoSuchMethodException _) {
            return new Route(null, false, false);
        }
    }

    @SuppressWarnings("ReferenceEquality") // a facade is equal only to itself
    private @Nullable Object common(Object proxy, Method method, Object[] arguments) throws SQLException {
        return switch (method.getName()) {
            case "equals" -> proxy == arguments[0];
            case "hashCode" -> System.identityHashCode(proxy);
            case "toString" -> "Ingot " + type.getSimpleName();
            case "isClosed" -> !object.isOpen();
            case "getWarnings", "clearWarnings" -> null;
            case "isWrapperFor" -> unwrap(proxy, (Class<?>) arguments[0]).isPresent();
            case "unwrap" ->
                unwrap(proxy, (Class<?>) arguments[0])
                        .orElseThrow(() -> SqlExceptions.invalidArgument(proxy + " wraps no " + arguments[0]));
            case "setClientInfo" -> throw new SQLClientInfoException("client info is not supported", "0A000", Map.of());
            case "commit", "rollback", "setSavepoint" -> throw SqlExceptions.noTransactions();
            default ->
                throw SqlExceptions.unsupported(type.getSimpleName() + "." + method.getName() + " is not supported");
        };
    }

    private Optional<Object> unwrap(Object proxy, Class<?> wanted) {
        return Stream.concat(Stream.of(proxy), object.wrapped().stream())
                .filter(wanted::isInstance)
                .findFirst();
    }
}
