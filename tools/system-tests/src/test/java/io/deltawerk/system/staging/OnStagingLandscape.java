package io.deltawerk.system.staging;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.deltawerk.client.Deltawerk;
import io.deltawerk.client.http.Query;
import io.deltawerk.client.http.Rows;
import io.deltawerk.client.warehouse.Reconciliation;
import io.deltawerk.system.TestLandscape;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.util.FileSystemUtils;

/** Each test begins with an empty landscape in test mode, and applies a model of its own. */
public abstract class OnStagingLandscape {
    protected static final String APP = "11";
    protected static final String ITEMS = "2LIS_11_VAITM";

    /** Any that the landscape inherits will do. The queue's database gets its value as its password. */
    static final String PASSWORD_VARIABLE = "HOME";

    private static final class Shared {
        static final Path MODEL = folderWith("dso: {first: {from: 2LIS_11_VAHDR, key: [VBELN]}}");
        static final TestLandscape LANDSCAPE = TestLandscape.startWith(
                Map.of("passwords/queue", System.getenv(PASSWORD_VARIABLE)), "--test", "--model", MODEL.toString());
    }

    protected final TestLandscape landscape = Shared.LANDSCAPE;
    protected final Path modelFolder = Shared.MODEL;

    @TempDir
    protected Path folder;

    /** A new model folder, which goes when the tests end. */
    static Path folderWith(String model) {
        try {
            Path created = Files.createTempDirectory("deltawerk model ");
            Runtime.getRuntime().addShutdownHook(new Thread(() -> FileSystemUtils.deleteRecursively(created.toFile())));
            return save(created.resolve("model.yaml"), model).getParent();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    protected static Path save(Path file, String content) {
        try {
            return Files.writeString(file, content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @BeforeEach
    void reset() throws IOException {
        api().test().reset();
        try (Stream<Path> files = Files.list(modelFolder)) {
            for (Path file : files.toList()) {
                Files.delete(file);
            }
        }
    }

    protected Deltawerk api() {
        return landscape.api();
    }

    protected void saveModel(String yaml) {
        save(modelFolder.resolve("model.yaml"), yaml);
    }

    protected void apply(String yaml) {
        saveModel(yaml);
        api().staging().apply(List.of());
    }

    protected void applyShipped() throws IOException {
        apply(Files.readString(Path.of("../../bw-loader-svc/src/main/resources/model/sales.yaml")));
    }

    protected String run(int exit, String command, Object... more) {
        return landscape.expect(exit, command, more);
    }

    /** Runs a command that ends in a file with these lines. */
    protected String withFile(int exit, String command, String... lines) {
        return run(exit, command, save(folder.resolve("rows.csv"), String.join("\n", lines)));
    }

    /** Gives an order these items, each as POSNR, MATNR, KWMENG and NETWR with spaces between. Then it loads. */
    protected void postAndLoad(int order, String... items) {
        post(order, items);
        run(0, "load " + ITEMS);
    }

    protected void post(int order, String... items) {
        api().source().post(APP, """
                {"VBAK": {"VBELN": "%d", "VKORG": "1000", "ERDAT": "2026-03-01", "WAERK": "EUR"}, "VBAP": [%s],
                    "replace": true}
                """.formatted(
                order,
                Stream.of(items)
                        .map(item -> ("{\"POSNR\": \"%s\", \"MATNR\": \"%s\", \"VRKME\": \"EA\", \"KWMENG\": %s, "
                                        + "\"NETWR\": %s}")
                                .formatted((Object[]) item.split(" ")))
                        .collect(joining(", "))));
        api().queue().collect(APP);
    }

    /** Each row as the values of these fields, or of all, with spaces between. */
    protected List<String> rows(String target, String... fields) {
        return rows(api(), target, Query.ALL, fields);
    }

    static List<String> rows(Deltawerk api, String target, Query query, String... fields) {
        Rows rows = new Rows();
        api.warehouse().query(target, query, rows);
        return rows.asMaps().stream()
                .map(row -> (fields.length == 0
                                ? row.values().stream()
                                : Stream.of(fields).map(row::get))
                        .collect(joining(" ")))
                .toList();
    }

    /** By flow. */
    Map<String, String> verdicts() {
        return api().warehouse().reconcile(null).targets().stream()
                .collect(Collectors.toMap(
                        Reconciliation.Target::name, target -> target.verdict().toString()));
    }

    protected void assertAllEqual() {
        assertThat(api().warehouse().reconcile(null).targets())
                .isNotEmpty()
                .allSatisfy(target ->
                        assertThat(target.verdict()).as("%s", target).isEqualTo(Reconciliation.Verdict.EQUAL));
    }

    protected long lastRequest(String target) {
        return api().warehouse().requests(target, 1).get(0).id();
    }
}
