package dev.ingot;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ApiSurfaceTest {
    private static final Pattern INTERNAL = Pattern.compile("dev\\.ingot\\.[a-z]+\\.");

    @Test
    void noInternalTypeShows() throws IOException, ClassNotFoundException {
        Path sources = Path.of(Files.exists(Path.of("engine-api")) ? "engine-api" : ".", "src/main/java/dev/ingot");
        List<String> names;
        try (Stream<Path> files = Files.list(sources)) {
            names = files.map(file -> file.getFileName().toString())
                    .filter(name -> name.matches("[A-Z]\\w*\\.java"))
                    .toList();
        }
        List<String> signatures = new ArrayList<>();
        for (String name : names) {
            addSignatures(Class.forName("dev.ingot." + name.replace(".java", "")), signatures);
        }
        assertThat(signatures)
                .hasSizeGreaterThan(100)
                .filteredOn(INTERNAL.asPredicate())
                .singleElement()
                .asString()
                .contains("PlannerExtensions.addOptimizerRule");
    }

    private static void addSignatures(Class<?> type, List<String> signatures) {
        if (Modifier.isPublic(type.getModifiers())) {
            signatures.add(type + " " + type.getGenericSuperclass() + Arrays.toString(type.getGenericInterfaces()));
            Arrays.stream(type.getMethods()).forEach(method -> signatures.add(method.toGenericString()));
            Arrays.stream(type.getConstructors()).forEach(constructor -> signatures.add(constructor.toGenericString()));
            Arrays.stream(type.getFields()).forEach(field -> signatures.add(field.toGenericString()));
            Arrays.stream(type.getDeclaredClasses()).forEach(nested -> addSignatures(nested, signatures));
        }
    }
}
