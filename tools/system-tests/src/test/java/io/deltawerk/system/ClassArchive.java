package io.deltawerk.system;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.deltawerk.landscape.LandscapeMain;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * Saves a third of each start of a landscape, of which a whole run has some forty. The build has each of their JVMs
 * read the file of options that this writes.
 */
final class ClassArchive {
    private static final Path OPTIONS =
            Path.of(requireNonNullElse(System.getenv("JVM_OPTIONS_FILE"), "target/jvm.options"));
    private static final Path ARCHIVE = Path.of("target/landscape.jsa").toAbsolutePath();

    private ClassArchive() {}

    /**
     * {@code training} starts and stops a landscape. Only classes from jars can be archived, which "mvn test" lacks.
     */
    static void prepare(Runnable training) throws IOException {
        Files.writeString(OPTIONS, "");
        OPTIONS.toFile().deleteOnExit();
        if (LandscapeMain.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .getPath()
                .endsWith(".jar")) {
            System.setProperty(
                    "deltawerk.landscape.classpath",
                    Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                            .filter(entry -> entry.endsWith(".jar"))
                            .collect(joining(File.pathSeparator)));
            Files.writeString(OPTIONS, "\"-XX:ArchiveClassesAtExit=%s\"".formatted(ARCHIVE));
            training.run();
            Files.writeString(OPTIONS, "\"-XX:SharedArchiveFile=%s\"".formatted(ARCHIVE));
        }
    }
}
