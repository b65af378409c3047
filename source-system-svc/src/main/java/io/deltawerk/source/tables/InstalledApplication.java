package io.deltawerk.source.tables;

import io.deltawerk.schemas.catalog.Application;
import io.deltawerk.schemas.catalog.DataSource;
import io.deltawerk.source.document.PostingRules;
import io.deltawerk.source.extraction.Extractor;
import java.util.List;

/** An application of the catalog, with its rules compiled and its tables in the database. */
public record InstalledApplication(
        Application application,
        int laneCount,
        PostingRules rules,
        List<Extractor> extractors,
        DocumentTables documents,
        LaneTable lanes) {

    InstalledApplication(Application application, int laneCount) {
        this(
                application,
                laneCount,
                new PostingRules(application),
                application.dataSources().stream().map(Extractor::new).toList(),
                new DocumentTables(application, laneCount),
                new LaneTable(application.id()));
    }

    public String id() {
        return application.id();
    }

    public Extractor extractor(DataSource dataSource) {
        return extractors.get(application.dataSources().indexOf(dataSource));
    }
}
