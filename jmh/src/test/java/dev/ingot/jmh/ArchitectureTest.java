package dev.ingot.jmh;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.junit.jupiter.api.Test;

/// Lives here because this module sees all the others.
class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(location -> !location.contains("/dev/ingot/jmh/"))
            .importPackages("dev.ingot");

    @Test
    void dependenciesPointOneWay() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("runtime")
                .definedBy("dev.ingot.runtime..")
                .layer("planner")
                .definedBy("dev.ingot.planner..")
                .layer("codegen")
                .definedBy("dev.ingot.codegen..")
                .layer("formats")
                .definedBy("dev.ingot.formats..")
                .layer("engine")
                .definedBy("dev.ingot.engine..")
                .layer("api")
                .definedBy("dev.ingot")
                .layer("jdbc")
                .definedBy("dev.ingot.jdbc..")
                .layer("cli")
                .definedBy("dev.ingot.cli..")
                .ensureAllClassesAreContainedInArchitecture()
                .whereLayer("runtime")
                .mayNotAccessAnyLayer()
                .whereLayer("planner")
                .mayOnlyAccessLayers("runtime")
                .whereLayer("formats")
                .mayOnlyAccessLayers("runtime")
                .whereLayer("codegen")
                .mayOnlyAccessLayers("runtime", "planner")
                .whereLayer("engine")
                .mayOnlyAccessLayers("runtime", "planner", "codegen", "formats")
                .whereLayer("api")
                .mayOnlyAccessLayers("runtime", "planner", "engine")
                .whereLayer("jdbc")
                .mayOnlyAccessLayers("runtime", "engine", "api")
                .whereLayer("cli")
                .mayOnlyAccessLayers("api")
                .check(PRODUCT);
    }

    @Test
    void onlyMemoryUsesUnsafe() {
        noClasses()
                .that()
                .haveNameNotMatching("dev\\.ingot\\.runtime\\.memory\\.Memory(\\$.*)?")
                .should()
                .dependOnClassesThat()
                .haveNameMatching(".*\\.(Unsafe|UnsafeApi|UnsafeBuffer|MemoryUtil)")
                .check(PRODUCT);
    }

    @Test
    void janinoStaysBehindItsInterface() {
        noClasses()
                .that()
                .doNotHaveSimpleName("JaninoCompiler")
                .should()
                .dependOnClassesThat(resideInAnyPackage("org.codehaus.."))
                .check(PRODUCT);
    }

    @Test
    void theProductUsesNeitherGuavaNorItsPeers() {
        noClasses()
                .should()
                .dependOnClassesThat(resideInAnyPackage("com.google.common..", "org.duckdb..", "org.apache.spark.."))
                .check(PRODUCT);
    }
}
