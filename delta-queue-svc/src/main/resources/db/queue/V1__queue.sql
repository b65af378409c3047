-- Arrays hold one value for each lane.

-- How far the collective run has read an extraction queue or an update queue.
CREATE TABLE collected (
    topic    text PRIMARY KEY,
    topic_id text     NOT NULL,
    offsets  bigint[] NOT NULL,
    taken    bigint[] NOT NULL, -- postings already taken from the record at the offset
    postings bigint   NOT NULL
);

-- The Kafka transaction that a collective run is about to commit, or has committed and not yet booked.
CREATE TABLE collective_receipt (
    application       text PRIMARY KEY,
    receipt_topic     text    NOT NULL,
    receipt_partition integer NOT NULL,
    receipt_offset    bigint  NOT NULL,
    luw               bigint  NOT NULL,
    booking           text    NOT NULL
);

CREATE SEQUENCE luw_id;

-- The LUWs of collective runs. Those of direct delta are not listed: each is one posting.
CREATE TABLE luw (
    datasource   text        NOT NULL,
    id           bigint      NOT NULL,
    postings     bigint      NOT NULL,
    last_numbers bigint[]    NOT NULL,
    collected_at timestamptz NOT NULL,
    PRIMARY KEY (datasource, id)
);

-- All that collective runs have ever put into a delta queue.
CREATE TABLE delivered (
    datasource text PRIMARY KEY,
    luws       bigint NOT NULL,
    postings   bigint NOT NULL
);

-- All postings up to this cut have entered the delta topic, by the last collective run.
CREATE TABLE collected_cut (
    datasource text PRIMARY KEY,
    epoch      bigint   NOT NULL,
    cut        bigint[] NOT NULL
);

CREATE TABLE schedule (
    application   text PRIMARY KEY,
    every_seconds bigint      NOT NULL,
    due_at        timestamptz NOT NULL,
    problem       text
);

-- A subscription is its requests: its position is where the last confirmed one ended.
CREATE TABLE request (
    id           bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    datasource   text NOT NULL,
    subscriber   text NOT NULL,
    terms        text NOT NULL, -- JSON: its kind, selections and range
    setup        bigint,        -- until no repeat can ask for it
    reached      text,          -- JSON: a position
    confirmed_at timestamptz
);

CREATE INDEX ON request (datasource, subscriber, id);
CREATE UNIQUE INDEX one_open_request ON request (datasource, subscriber) WHERE confirmed_at IS NULL;
