-- Where each LUW lies in its topic, so that it can be looked into, and be found by a posting's number.
CREATE TABLE luw_part (
    datasource  text    NOT NULL,
    luw         bigint  NOT NULL,
    lane        integer NOT NULL,
    postings    bigint  NOT NULL,
    first       bigint  NOT NULL,
    last        bigint  NOT NULL,
    from_offset bigint  NOT NULL,
    to_offset   bigint  NOT NULL,
    PRIMARY KEY (datasource, luw, lane),
    FOREIGN KEY (datasource, luw) REFERENCES luw ON DELETE CASCADE
);

CREATE INDEX ON luw_part (datasource, lane, last);
