-- Application tables and statistics tables are made from the catalog, in the schema public.

CREATE TABLE landscape (
    one   boolean PRIMARY KEY DEFAULT true CHECK (one),
    lanes integer NOT NULL
);

-- Every Avro schema that was ever written, by the id in front of its records.
CREATE TABLE schema_version (
    id         integer PRIMARY KEY,
    subject    text NOT NULL,
    definition text NOT NULL
);

-- V1 locks these rows, so a mode switch or a field change has an exact place in each lane.
CREATE TABLE lane (
    application text    NOT NULL,
    lane        integer NOT NULL,
    epoch       bigint  NOT NULL DEFAULT 0,
    mode        text    NOT NULL DEFAULT 'queued',
    switching   boolean NOT NULL DEFAULT false,
    numbers     jsonb   NOT NULL DEFAULT '{}', -- the last posting number of each DataSource
    PRIMARY KEY (application, lane)
) WITH (fillfactor = 20);

CREATE TABLE epoch (
    application text   NOT NULL,
    sequence    bigint GENERATED ALWAYS AS IDENTITY,
    id          bigint NOT NULL UNIQUE,
    epoch       text   NOT NULL, -- JSON: where it began, and how the DataSources are defined in it
    PRIMARY KEY (application, sequence)
);

CREATE TABLE posting_id (
    application text  NOT NULL,
    id          text  COLLATE "C" NOT NULL,
    digest      bytea NOT NULL,
    PRIMARY KEY (application, id)
);

CREATE TABLE outbox (
    application text    NOT NULL,
    id          bigint  GENERATED ALWAYS AS IDENTITY,
    mode        text    NOT NULL,
    postings    integer NOT NULL,
    package     bytea   NOT NULL,
    PRIMARY KEY (application, id)
);

-- The Kafka transaction that a relay is about to commit, or has committed and not yet booked.
CREATE TABLE relay_receipt (
    application       text PRIMARY KEY,
    receipt_topic     text     NOT NULL,
    receipt_partition integer  NOT NULL,
    receipt_offset    bigint   NOT NULL,
    outbox_ids        bigint[] NOT NULL,
    topics            text[]   NOT NULL,
    postings          bigint[] NOT NULL
);

CREATE TABLE sent (
    application text   NOT NULL,
    topic       text   NOT NULL,
    postings    bigint NOT NULL,
    PRIMARY KEY (application, topic)
);

CREATE TABLE v2_update (LIKE outbox INCLUDING ALL);

CREATE TABLE failed_v2_update (
    LIKE outbox INCLUDING ALL,
    document  text        NOT NULL,
    failed_at timestamptz NOT NULL,
    cause     text        NOT NULL
);

CREATE TABLE setup (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    datasource text        NOT NULL,
    owner      text        NOT NULL,
    selection  text        NOT NULL, -- JSON
    version    integer     NOT NULL,
    lanes      integer     NOT NULL,
    started_at timestamptz NOT NULL,
    ended_at   timestamptz,
    UNIQUE (datasource, owner)
);

-- A lane commits with all its packages.
CREATE TABLE setup_lane (
    setup      bigint      NOT NULL REFERENCES setup ON DELETE CASCADE,
    lane       integer     NOT NULL,
    number     bigint      NOT NULL,
    rows       bigint      NOT NULL,
    started_at timestamptz NOT NULL,
    ended_at   timestamptz NOT NULL,
    PRIMARY KEY (setup, lane)
);

CREATE TABLE setup_package (
    setup    bigint  NOT NULL REFERENCES setup ON DELETE CASCADE,
    lane     integer NOT NULL,
    sequence bigint  GENERATED ALWAYS AS IDENTITY,
    package  bytea   NOT NULL,
    PRIMARY KEY (setup, lane, sequence)
);

-- Packages arrive compressed, and small ones are cheaper to keep in their row.
ALTER TABLE outbox SET (toast_tuple_target = 8160);
ALTER TABLE v2_update SET (toast_tuple_target = 8160);
ALTER TABLE outbox ALTER package SET STORAGE EXTERNAL;
ALTER TABLE v2_update ALTER package SET STORAGE EXTERNAL;
ALTER TABLE setup_package ALTER package SET STORAGE EXTERNAL;
