package io.deltawerk.source.tables;

import io.deltawerk.schemas.catalog.Application;
import io.deltawerk.source.SourceDatabase;
import io.deltawerk.source.document.PostingRules;

/** An application of the catalog, with its rules compiled and its tables in the database. */
public record InstalledApplication(
        Application application,
        int laneCount,
        PostingRules rules,
        DocumentTables documents,
        LaneTable lanes,
        Epochs epochs) {

    static InstalledApplication of(SourceDatabase database, Application application, int laneCount) {
        LaneTable lanes = new LaneTable(application.id());
        return new InstalledApplication(
                application,
                laneCount,
                new PostingRules(application),
                new DocumentTables(application, laneCount),
                lanes,
                new Epochs(database, application, lanes, laneCount));
    }

    public String id() {
        return application.id();
    }
}
