package io.deltawerk.schemas.catalog;

import io.deltawerk.schemas.Refusal;
import io.deltawerk.schemas.Yaml;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** All applications and their DataSources. Names are found in any letter case. */
public record Catalog(List<Application> applications) {
    private static final List<String> SHIPPED_FILES =
            List.of("/catalog/11-sales.yaml", "/catalog/bench.yaml", "/catalog/bench-wide.yaml");

    private static final class Shipped {
        static final Catalog CATALOG = new Catalog(SHIPPED_FILES.stream()
                .map(file -> Yaml.readResource(Catalog.class, file, ApplicationFile.class)
                        .toApplication())
                .toList());
    }

    public static Catalog shipped() {
        return Shipped.CATALOG;
    }

    public Application application(String id) {
        return named("application", id, applications, Application::id);
    }

    /** Only these can be installed and removed. */
    public Application onDemand(String id) {
        return named(
                "load test application",
                id,
                applications.stream().filter(Application::onDemand).toList(),
                Application::id);
    }

    /** Without the applications of load tests. */
    public Catalog lasting() {
        return new Catalog(
                applications.stream().filter(each -> !each.onDemand()).toList());
    }

    /** With each DataSource in another version. */
    public Catalog with(UnaryOperator<DataSource> version) {
        return new Catalog(applications.stream()
                .map(each -> new Application(
                        each.id(),
                        each.description(),
                        each.onDemand(),
                        each.tables(),
                        each.shared(),
                        each.totals(),
                        each.dataSources().stream().map(version).toList(),
                        each.statistics()))
                .toList());
    }

    public List<DataSource> dataSources() {
        return applications.stream()
                .flatMap(each -> each.dataSources().stream())
                .toList();
    }

    public DataSource dataSource(String name) {
        return named("DataSource", name, dataSources(), DataSource::name);
    }

    public List<Statistic> statistics() {
        return applications.stream().flatMap(each -> each.statistics().stream()).toList();
    }

    public Statistic statistic(String name) {
        return named("statistics table", name, statistics(), Statistic::name);
    }

    /** Finds one of several things by its name, or refuses with the names that there are. */
    public static <T> T named(String kind, String name, List<T> all, Function<T, String> nameOf) {
        return all.stream()
                .filter(each -> nameOf.apply(each).equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() ->
                        Refusal.notFound(kind, name, all.stream().map(nameOf).toList()));
    }
}
