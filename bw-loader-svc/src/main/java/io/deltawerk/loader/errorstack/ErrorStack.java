package io.deltawerk.loader.errorstack;

import static java.util.Objects.requireNonNull;

import io.deltawerk.loader.model.DeltaProcess;
import io.deltawerk.loader.model.Flow;
import io.deltawerk.platform.sql.Packages;
import io.deltawerk.platform.sql.Sql;
import io.deltawerk.platform.sql.Transaction;
import io.deltawerk.schemas.Refusal;
import io.deltawerk.schemas.avro.LuwCodec;
import io.deltawerk.schemas.delta.Delta;
import io.deltawerk.schemas.field.RowKey;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The postings that one flow holds back, in the order in which they came. */
public final class ErrorStack {
    private static final String STANDING = " FROM held WHERE flow = ? AND released_by IS NULL";

    private final Transaction tx;
    private final Flow flow;
    private final LuwCodec codec;

    /** {@code codec} is that of the flow's input. */
    public ErrorStack(Transaction tx, Flow flow, LuwCodec codec) {
        this.tx = tx;
        this.flow = flow;
        this.codec = codec;
    }

    /** Without those that were discarded. */
    public static long size(Transaction tx, Flow flow) {
        return flow.route().holding() == null
                ? 0
                : tx.sql("SELECT count(*)" + STANDING + " AND NOT discarded")
                        .param(flow.name())
                        .query(Long.class)
                        .single();
    }

    /** What to tell of a stack with so many postings. */
    public static String describe(Flow flow, long size) {
        return "%d posting(s) wait in the error stack of %s. See: deltawerk errors list %s"
                .formatted(size, flow.name(), flow.route().name());
    }

    public static Optional<String> flowOf(Transaction tx, long id) {
        return tx.sql("SELECT flow FROM held WHERE id = ? AND released_by IS NULL")
                .param(id)
                .query(String.class)
                .optional();
    }

    /** For requests that are deleted: what they held goes, and what they let go is held again. */
    public static void undo(Transaction tx, long[] requests) {
        tx.defer("DELETE FROM held WHERE request = ANY (?)", (Object) requests);
        tx.defer("UPDATE held SET released_by = NULL WHERE released_by = ANY (?)", (Object) requests);
    }

    /** For requests that leave the log, and can no longer be deleted. */
    public static void settle(Transaction tx, long[] requests) {
        tx.defer("DELETE FROM held WHERE released_by = ANY (?)", (Object) requests);
    }

    /** For a request that states all rows. */
    public static void releaseAll(Transaction tx, Flow flow, long request) {
        tx.defer("UPDATE held SET released_by = ? WHERE flow = ? AND released_by IS NULL", request, flow.name());
    }

    /** With those that were discarded. */
    public List<Held> postings(int limit) {
        return after(0, limit);
    }

    public List<Held> after(long id, int limit) {
        return select(" AND id > ? ORDER BY id LIMIT " + limit, id);
    }

    public List<Held> ofDocument(String document) {
        return select(" AND document = ?", document);
    }

    public Held get(long id) {
        return select(" AND id = ?", id).stream().findFirst().orElseThrow(() -> notFound(id));
    }

    public static Refusal notFound(long id) {
        return new Refusal(
                Refusal.Reason.NOT_FOUND,
                "Cannot find the held posting %d. List them with: deltawerk errors list".formatted(id));
    }

    public void release(List<Held> postings, long request) {
        tx.defer(
                "UPDATE held SET released_by = ? WHERE id = ANY (?)",
                request,
                postings.stream().mapToLong(Held::id).toArray());
    }

    public void restate(long id, String cause) {
        tx.sql("UPDATE held SET cause = ? WHERE id = ?").params(cause, id).update();
    }

    public void discard(long id) {
        tx.defer("UPDATE held SET discarded = true WHERE id = ?", id);
    }

    /** The gate of a request that adds to this stack. */
    public Gate gate(long request) {
        Set<String> blocked = new HashSet<>();
        AtomicLong size = new AtomicLong();
        tx.sql("SELECT keys" + STANDING + " AND NOT discarded")
                .param(flow.name())
                .query(row -> {
                    blocked.addAll(Sql.texts(row, "keys"));
                    size.incrementAndGet();
                });
        int limit = requireNonNull(flow.route().holding()).limit();
        Gate holding = Gate.holding(flow, blocked, (posting, keys, cause) -> {
            if (size.incrementAndGet() > limit) {
                throw Refusal.conflict(
                        ("Its error stack would hold more than %d posting(s). The next: %s Mend the cause, "
                                        + "raise 'hold' in the model, or empty the stack: deltawerk errors list %s")
                                .formatted(limit, cause, flow.route().name()));
            }
            byte[] stored =
                    Packages.pack(codec.join("held", List.of(codec.encoder().encode(posting))));
            tx.inTurn(turn -> turn.sql(
                            "INSERT INTO held (flow, request, keys, posting, cause, document) VALUES (?, ?, ?, ?, ?, ?)")
                    .params(flow.name(), request, keys.toArray(String[]::new), stored, cause, posting.document())
                    .update());
        });
        return flow.route().input().process() == DeltaProcess.AFTER_IMAGES
                        && !flow.origin().isOwn()
                ? withoutRepeats(holding, request)
                : holding;
    }

    /**
     * A safety interval reads rows again. One that is on the stack as it is need not go there twice. A row that loads
     * ends what was discarded of it.
     */
    private Gate withoutRepeats(Gate gate, long request) {
        int keyLength = flow.route().input().key().size();
        Function<Delta, RowKey> keyOf =
                posting -> RowKey.leading(posting.images().get(0).row(), keyLength);
        Map<RowKey, List<Held>> byRow = postings(Integer.MAX_VALUE).stream()
                .collect(Collectors.groupingByConcurrent(held -> keyOf.apply(held.posting())));
        return byRow.isEmpty()
                ? gate
                : (posting, failure) -> {
                    List<Held> earlier = byRow.remove(keyOf.apply(posting));
                    if (earlier == null) {
                        return gate.admits(posting, failure);
                    }
                    Held last = Collections.max(earlier, Comparator.comparing(Held::id));
                    if ((failure != null || !last.discarded())
                            && valuesOf(posting).equals(valuesOf(last.posting()))) {
                        byRow.put(keyOf.apply(posting), earlier);
                        return false;
                    }
                    boolean admitted = gate.admits(posting, failure);
                    if (admitted) {
                        tx.inTurn(turn -> release(earlier, request));
                    }
                    return admitted;
                };
    }

    private static List<List<Object>> valuesOf(Delta posting) {
        return posting.images().stream()
                .map(image -> List.<Object>of(image.mode().cancels(), List.of(image.row())))
                .toList();
    }

    private List<Held> select(String clauses, Object parameter) {
        return tx.sql("SELECT id, request, posting, cause, discarded" + STANDING + clauses)
                .params(flow.name(), parameter)
                .query((row, n) -> new Held(
                        row.getLong("id"),
                        row.getLong("request"),
                        codec.decode(codec.split(Packages.unpack(row.getBytes("posting")))
                                .get(0)),
                        row.getString("cause"),
                        row.getBoolean("discarded")))
                .list();
    }
}
