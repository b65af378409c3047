package io.deltawerk.loader.reconcile;

import io.deltawerk.client.warehouse.Reconciliation;
import io.deltawerk.loader.model.Model;
import io.deltawerk.loader.model.Target;
import io.deltawerk.platform.query.TableQuery;
import io.deltawerk.schemas.catalog.Catalog;
import io.deltawerk.schemas.catalog.DataSource;
import io.swagger.v3.oas.annotations.Operation;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/warehouse")
final class ReconcileController {
    private final Model model;
    private final Reconciler reconciler;

    ReconcileController(Model model, Reconciler reconciler) {
        this.model = model;
        this.reconciler = reconciler;
    }

    @Operation(summary = "Load up to one cut, and compare a target, those of a DataSource, or all with the source")
    @PostMapping("/reconciliations")
    Reconciliation reconcile(@RequestParam(required = false) @Nullable String name, HttpServletRequest request) {
        String exact = name == null ? null : model.exactName(name);
        Predicate<Target> wanted = target -> exact == null
                || exact.equals(target.name())
                || exact.equals(target.dataSource().name());
        List<Reconciliation> all = model.dataSources().stream()
                .filter(dataSource -> model.targetsOf(dataSource).stream().anyMatch(wanted))
                .map(dataSource -> reconciler.reconcile(dataSource, wanted, TableQuery.values(request, "where")))
                .toList();
        return new Reconciliation(
                all.stream().flatMap(each -> each.targets().stream()).toList(),
                all.stream().flatMap(each -> each.notes().stream()).toList());
    }

    @Operation(summary = "Show what a repair would change, of the rows that 'where' selects or of all")
    @PostMapping("/datasources/{dataSource}/repair-previews")
    Reconciliation previewRepair(@PathVariable String dataSource, HttpServletRequest request) {
        return reconciler.previewRepair(
                Catalog.named("DataSource with targets", dataSource, model.dataSources(), DataSource::name),
                TableQuery.values(request, "where"));
    }
}
