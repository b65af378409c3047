package io.deltawerk.loader.dso;

import com.google.common.hash.BloomFilter;
import com.google.common.hash.Funnels;
import io.deltawerk.platform.sql.Database;
import io.deltawerk.platform.sql.KeyedTable;
import io.deltawerk.platform.sql.Transaction;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Looks up the active rows for one lane's steps within a request. A request has one connection, so large lookups use
 * another. That one sees what is committed, which is right for every document that no earlier step has written.
 */
final class ActiveRows {
    private static final int DOCUMENTS_WORTH_A_CONNECTION = 500;

    /** With more, the filter errs more often, and more lookups take the request's connection. */
    private static final int DOCUMENTS_OF_A_LANE = 1_000_000;

    private final Database database;
    private final Transaction tx;
    private final KeyedTable table;
    private Set<String> ofLastStep = Set.of();
    private @Nullable BloomFilter<CharSequence> ofEarlierSteps;

    ActiveRows(Database database, Transaction tx, KeyedTable table) {
        this.database = database;
        this.tx = tx;
        this.table = table;
    }

    void read(Set<String> documents, KeyedTable.RowTaker taker) {
        for (String document : ofLastStep) {
            if (ofEarlierSteps == null) {
                ofEarlierSteps = BloomFilter.create(Funnels.unencodedCharsFunnel(), DOCUMENTS_OF_A_LANE);
            }
            ofEarlierSteps.put(document);
        }
        ofLastStep = documents;
        List<String> untouched = new ArrayList<>();
        List<String> others = new ArrayList<>();
        for (String document : documents) {
            (ofEarlierSteps != null && ofEarlierSteps.mightContain(document) ? others : untouched).add(document);
        }
        boolean done =
                untouched.size() >= DOCUMENTS_WORTH_A_CONNECTION && table.readBeside(database, tx, untouched, taker);
        table.read(tx, done ? others : documents, taker);
    }
}
