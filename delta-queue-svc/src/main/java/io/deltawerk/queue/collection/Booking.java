package io.deltawerk.queue.collection;

import java.util.List;

/** What one LUW of a collective run changes in the database, once Kafka has committed it. */
record Booking(long luw, Bookmark bookmark, List<Share> shares) {

    /** The LUW in one DataSource's delta queue. */
    record Share(String dataSource, long postings, long images, List<LuwTable.Part> parts) {}
}
