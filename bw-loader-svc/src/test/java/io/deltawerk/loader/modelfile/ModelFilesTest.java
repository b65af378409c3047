package io.deltawerk.loader.modelfile;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.deltawerk.loader.chain.Action;
import io.deltawerk.loader.chain.Chain;
import io.deltawerk.loader.install.Content;
import io.deltawerk.loader.model.Design;
import io.deltawerk.schemas.catalog.Catalog;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ModelFilesTest {
    private static final String SOURCES = """
            infoobjects:
              MATNR: {type: CHAR, length: 18, alpha: true, attributes: [MATKL]}
              COUNT: {type: DEC}
            datasources:
              ZAFTER: {key: [ID], fields: {ID: {type: CHAR}, N: {type: DEC}}}
              ZADD: {key: [ID], delta: additive, fields: {ID: {type: CHAR}, N: {type: DEC}}}
            """;

    @TempDir
    Path folder;

    @Test
    void filesReferToEachOtherInAnyOrderAndLetterCase() throws IOException {
        Files.writeString(
                folder.resolve("a.yml"),
                "cubes: {Orders: {from: HEADERS, characteristics: [vkorg], key-figures: [anzau]}}");

        assertThat(read("dso: {headers: {from: 2lis_11_vahdr, key: [vbeln]}}").routes())
                .map(route -> route.input().name() + " > " + route.name())
                .containsExactly("2LIS_11_VAHDR > headers", "headers > orders");
    }

    @ParameterizedTest
    @ValueSource(strings = {"sales", "zbench", "zwide", "conversion"})
    void theShippedFilesMeetTheSchema(String name) throws IOException {
        try (InputStream content = ModelFiles.class.getResourceAsStream("/model/" + name + ".yaml")) {
            Files.copy(content, folder.resolve("shipped.yaml"));
        }

        assertThat(ModelFiles.read(folder).design(Catalog.shipped()).targets()).hasSizeGreaterThan(1);
    }

    @Test
    void everyShippedDataFlowHasADailyChainThatLoadsAllItsDataSources() throws IOException {
        for (Content content : Content.all()) {
            Design design =
                    read(content.models().stream().map(ModelFiles::shippedText).collect(joining("---\n")));
            Chain daily = design.chain(content.name().replace('-', '_') + "_daily");
            assertThat(daily.steps().stream()
                            .map(step -> (Action.Work) step.action())
                            .filter(work -> work.kind() == Action.Work.Kind.LOAD)
                            .flatMap(work -> work.names().stream()))
                    .as(content.name())
                    .isNotEmpty()
                    .containsExactlyInAnyOrderElementsOf(
                            Catalog.shipped().entry(content.application()).datasources().stream()
                                    .filter(design::loads)
                                    .toList());
        }
    }

    @Test
    void everyFaultIsReportedWithItsLineAndWhatFollowsFromOneIsNot() {
        assertThatThrownBy(() -> read("""
                        dso:
                          items:
                            from: 2LIS_11_VAITM
                            key: [VBELN, POSNR]
                            rules:
                              SIZE: abs(NETWRT)
                              LATE: month(NETWR)
                          heads: {from: 2LIS_11_VAHDR, keys: [VBELN]}
                        cubes:
                          behind: {from: items, characteristics: [VKORG], key-figures: [SIZE]}
                          other: {from: itmes, characteristics: [VKORG], key-figures: [NETWR]}
                        """))
                .extracting(failure ->
                        failure.getMessage().replace(folder + "/", "").lines().toList())
                .isEqualTo(List.of(
                        "Cannot use the model: it has 4 fault(s).",
                        "model.yaml:6: Cannot use the formula 'abs(NETWRT)': Cannot find the field "
                                + "'NETWRT'. Did you mean 'NETWR'?",
                        "model.yaml:7: Cannot use the formula 'month(NETWR)': a number stands where a "
                                + "date is needed. Change it.",
                        "model.yaml:8: Cannot find the key 'keys'. Did you mean 'key'?",
                        "model.yaml:11: Cannot find the DataSource or DSO 'itmes'. Did you mean 'items'?"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            dso: {d: {from: 2LIS_11_VAITM, key: VBELN}}    | 'key' must be a list
            dso: {d: {from: 2LIS_11_VAXXX, key: [VBELN]}}  | Cannot find the DataSource or DSO '2LIS_11_VAXXX'
            dso: {d: {key: [VBELN]}}                       | 'd' lacks 'from'
            dso: {d: {}, D: {}}                            | 'D' stands in line 1 already
            dso: {'d;--': {}}                              | 'd;--' is no name
            dso: {d: {from: d, key: [ID]}}                 | d needs itself
            dso: {d: {type: standart}}                     | Did you mean 'standard'?
            dso: {d: [                                     | This is no YAML
            dso: {d: {from: ZAFTER, key: [ID], rules: {N: round(N, 2)}}} | in quotes
            dso: {d: {from: ZAFTER, key: [ID], filter: ! (N > 0)}}       | YAML reads a leading ! as a tag
            infoobjects: {SUM: {type: CURR}}                             | SUM could be added up across currencies
            sources: {db: {jdbc: 'jdbc:postgresql://db/shop?password=x'}} | A password does not belong in a model file
            sources: {erp: {odata: 'https://erp', password: secret}}     | A password does not belong in a model file
            cubes: {c: {from: 2LIS_11_VAITM, characteristics: [VKORG], key-figures: [MATNR]}} | MATNR is a text
            cubes: {c: {from: 2LIS_11_VAITM, characteristics: [CALMONTH], key-figures: [NETWR]}} | CALMONTH has no rule
            cubes: {c: {from: 2LIS_11_VAITM, characteristics: [VKORG], key-figures: [NETWR], rules: {X: 1}}} | The rule fills nothing
            dso: {d: {from: ZAFTER, key: [ID], start-routine: Tidy}} | Put Tidy.java into the model's folder
            """)
    void aFaultIsNamedWithItsPlace(String yaml, String message) throws IOException {
        Files.writeString(folder.resolve("sources.yaml"), SOURCES);

        assertThatThrownBy(() -> read(yaml)).hasMessageContainingAll("model.yaml:1: ", message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            cubes: {c: {from: ZAFTER, characteristics: [ID], key-figures: [N]}} | after images only | Load it into a standard DSO that overwrites
            dso: {d: {from: ZAFTER, key: [ID], aggregation: sum}} | after images only | Load it into a standard DSO that overwrites
            dso: {d: {from: ZAFTER, type: write-optimized}} | after images only | Load it into a standard DSO that overwrites
            {dso: {d: {from: ZAFTER, key: [ID], filter: N > 0}}, dtps: {e: {from: ZAFTER, to: d, filter: N <= 0}}} | may make rows with the same key | rule groups
            {dso: {w: {from: ZADD, type: write-optimized}, s: {from: w, key: [ID], aggregation: sum, errors: {hold: 1}}}} | does not tie a before image | Move 'errors'
            dso: {d: {from: ZADD, key: [ID]}} | has differences, which would overwrite | 'aggregation: sum'
            dso: {d: {from: ZADD, key: [ID], rules: {M: N}, aggregation: {M: sum}}} | would overwrite N | Sum that field
            cubes: {c: {from: 2LIS_11_VAITM, characteristics: [G], key-figures: [NETWR], rules: {G: "lookup('matnr.MATKL', MATNR)"}}} | G depends on matnr | Compute it in a standard DSO
            cubes: {c: {from: 2LIS_11_VAITM, characteristics: [M], key-figures: [NETWR], rules: {M: month(today())}}} | M depends on the clock | Compute it in a standard DSO
            cubes: {c: {from: 2LIS_11_VAITM, characteristics: [VKORG], key-figures: [E], rules: {E: "translate(NETWR, 'EUR', ERDAT)"}}} | E depends on tcurr | Compute it in a standard DSO
            cubes: {c: {from: 2LIS_11_VAITM, characteristics: [VKORG], key-figures: [NETWR], filter: "exists('matnr', MATNR)"}} | The filter depends on matnr | Compute it in a standard DSO
            cubes: {c: {from: ZADD, characteristics: [M], key-figures: [N], rules: {M: month(today())}}} | M depends on the clock | 'mode: full'
            dso: {d: {from: 2LIS_11_VAITM, key: [VBELN]}} | rows would overwrite each other | Use the key of 2LIS_11_VAITM, unchanged: [VBELN, POSNR]
            dso: {d: {from: 2LIS_11_VAITM, key: [VBELN], fields: [MATNR, NETWR], aggregation: sum}} | may differ in MATNR | Add such a field to the key
            dso: {d: {from: 2LIS_11_VAITM, key: [VBELN], fields: [KWMENG, NETWR], aggregation: {KWMENG: sum, NETWR: overwrite, WAERK: overwrite}}} | NETWR would overwrite each other | Sum it
            cubes: {c: {from: 2LIS_11_VAITM, characteristics: [WAERK], key-figures: [NETWR], rules: {WAERK: {constant: EUR}}}} | different currencies or units would be added up | translate()
            cubes: {c: {from: 2LIS_11_VAITM, characteristics: [VKORG], key-figures: [COUNT], rules: {COUNT: NETWR}}} | COUNT has no unit | CURR or QUAN
            """)
    void wiringThatCanGiveWrongTotalsIsRefusedWithItsRemedy(String yaml, String cause, String remedy)
            throws IOException {
        Files.writeString(folder.resolve("sources.yaml"), SOURCES);

        assertThatThrownBy(() -> read(yaml)).hasMessageContainingAll("1 fault(s)", cause, remedy);
    }

    @Test
    void aCompileErrorShowsTheUsersLine() throws IOException {
        Files.writeString(folder.resolve("Tidy.java"), """
                public class Tidy implements io.deltawerk.routine.StartRoutine {
                    public boolean start(io.deltawerk.routine.Row source, io.deltawerk.routine.Context context) {
                        return source.txet("MATNR").isEmpty();
                    }
                }
                """);

        assertThatThrownBy(() -> read("dso: {d: {from: 2LIS_11_VAITM, key: [VBELN, POSNR], start-routine: Tidy}}"))
                .hasMessageContainingAll(
                        "1 fault(s)", "Tidy.java:3: cannot find symbol", "return source.txet(\"MATNR\").isEmpty();");
    }

    private Design read(String yaml) throws IOException {
        Files.writeString(folder.resolve("model.yaml"), yaml);
        return ModelFiles.read(folder).design(Catalog.shipped());
    }
}
