package io.deltawerk.source.posting;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.deltawerk.platform.sql.Transaction;
import io.deltawerk.schemas.Refusal;
import io.deltawerk.source.document.Posting;
import io.deltawerk.source.document.RowChange;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import org.springframework.jdbc.core.RowCallbackHandler;
import org.springframework.util.DigestUtils;

/** The posting ids of one commit, and what was posted under each. */
final class PostingIds {
    private final String application;
    private final Map<String, byte[]> digests = new HashMap<>();
    private final List<String> added = new ArrayList<>();

    /** Looks up the ids that these postings carry. */
    PostingIds(Transaction tx, String application, List<Posting> postings) {
        this.application = application;
        String[] ids =
                postings.stream().map(Posting::id).filter(Objects::nonNull).toArray(String[]::new);
        if (ids.length > 0) {
            tx.sql("SELECT id, digest FROM posting_id WHERE application = ? AND id = ANY (?::text[])")
                    .params(application, ids)
                    .query((RowCallbackHandler) row -> digests.put(row.getString(1), row.getBytes(2)));
        }
    }

    /** Whether this very posting was made before. Another one under its id is refused: skipping it would lose it. */
    boolean isRepetition(Posting posting) {
        byte[] known = posting.id() == null ? null : digests.get(posting.id());
        if (known != null && !Arrays.equals(known, digest(posting))) {
            throw Refusal.conflict(
                    "Cannot post document %s: the posting_id '%s' was used for another posting. Give each its own."
                            .formatted(posting.document(), posting.id()));
        }
        return known != null;
    }

    void remember(Posting posting) {
        String id = posting.id();
        if (id != null) {
            digests.put(id, digest(posting));
            added.add(id);
        }
    }

    void store(Transaction tx) {
        if (!added.isEmpty()) {
            tx.defer(
                    "INSERT INTO posting_id SELECT ?, * FROM unnest(?::text[], ?::bytea[])",
                    application,
                    added.toArray(String[]::new),
                    added.stream().map(digests::get).toArray(byte[][]::new));
        }
    }

    /** Of the given fields by name, so that neither their order nor a new field in the catalog changes it. */
    private static byte[] digest(Posting posting) {
        List<String> rows = new ArrayList<>();
        for (RowChange row : posting.rows()) {
            StringJoiner text = new StringJoiner("\0").add(row.table().name()).add(String.valueOf(row.delete()));
            for (int i = 0; i < row.values().length; i++) {
                if (row.values()[i] != null) {
                    text.add(row.table().structure().field(i).name() + "=" + row.values()[i]);
                }
            }
            rows.add(text.toString());
        }
        Collections.sort(rows);
        String whole = posting.document() + "\0" + posting.action() + "\0" + String.join("\0\0", rows);
        return DigestUtils.md5Digest(whole.getBytes(UTF_8));
    }
}
