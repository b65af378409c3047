-- The active data of DSOs and the facts of cubes are made from the model, in the schema public.
-- A column called numbers holds ranges of posting numbers: pairs of (first, last + 1), each as lane * 2^48 + number.

CREATE TABLE target (
    name       text PRIMARY KEY,
    datasource text     NOT NULL,
    definition text     NOT NULL,
    layout     text     NOT NULL,              -- JSON: the DataSource's fields that its table was made for
    numbers    bigint[] NOT NULL DEFAULT '{}', -- what its green requests have applied
    examined   bigint   NOT NULL DEFAULT 0,    -- no request of its input up to this id is still owed
    filled     integer  NOT NULL DEFAULT 0     -- the DataSource's version when all rows were last stated
);

-- Where a target lacks rows by record. It outlasts the request's entry in the log.
CREATE TABLE omission (
    request   bigint PRIMARY KEY,
    target    text   NOT NULL REFERENCES target ON DELETE CASCADE,
    selection text[] NOT NULL
);

-- Each version of a DataSource that was replicated. The last is the present one.
CREATE TABLE replica (
    datasource text   NOT NULL,
    id         bigint GENERATED ALWAYS AS IDENTITY,
    changes    text   NOT NULL, -- JSON
    PRIMARY KEY (datasource, id)
);

CREATE TABLE coverage (
    datasource text PRIMARY KEY,
    coverage   text     NOT NULL, -- JSON: the selections of its inits and full loads
    numbers    bigint[] NOT NULL  -- of all snapshots that the PSA has taken
);

CREATE TABLE psa_position (
    datasource text PRIMARY KEY,
    position   text   NOT NULL,          -- JSON: how far the PSA has read the delta queue, and where a repeat starts
    turn       bigint NOT NULL DEFAULT 0 -- counts who has held the targets; it fences real-time loading
);

CREATE TABLE request (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    datasource text        NOT NULL,
    target     text        NOT NULL,
    layer      text        NOT NULL,
    kind       text        NOT NULL,
    status     text        NOT NULL,
    selection  text,
    input      bigint,
    terms      text        NOT NULL, -- JSON: where it starts, and what it replaces
    numbers    bigint[]    NOT NULL DEFAULT '{}',
    received   bigint      NOT NULL DEFAULT 0,
    written    bigint      NOT NULL DEFAULT 0,
    started_at timestamptz NOT NULL,
    ended_at   timestamptz,
    message    text
);

CREATE INDEX ON request (target, id);
CREATE INDEX ON request (input);

-- The PSA and the change logs: Avro records as in the delta topics, compressed with LZ4.
CREATE TABLE package (
    request  bigint  NOT NULL REFERENCES request ON DELETE CASCADE,
    lane     integer NOT NULL,
    sequence bigint  GENERATED ALWAYS AS IDENTITY,
    package  bytea   NOT NULL,
    PRIMARY KEY (request, lane, sequence)
);

ALTER TABLE package ALTER package SET STORAGE EXTERNAL;

-- The DataSources that are loaded in real time.
CREATE TABLE realtime (
    datasource          text PRIMARY KEY,
    close_after_seconds bigint NOT NULL,
    close_after_images  bigint NOT NULL
);
