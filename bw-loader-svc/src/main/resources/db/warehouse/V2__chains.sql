CREATE TABLE chain_run (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    chain      text        NOT NULL,
    status     text        NOT NULL,
    started_by text        NOT NULL,
    parent     bigint,
    started_at timestamptz NOT NULL,
    ended_at   timestamptz,
    state      text        NOT NULL -- JSON: the chain, and the state of each step
);

CREATE INDEX ON chain_run (chain, id);
CREATE INDEX ON chain_run (id) WHERE ended_at IS NULL;
CREATE INDEX ON chain_run (chain) WHERE status = 'YELLOW';

CREATE TABLE chain_log (
    run  bigint      NOT NULL REFERENCES chain_run ON DELETE CASCADE,
    id   bigint      GENERATED ALWAYS AS IDENTITY,
    at   timestamptz NOT NULL,
    step text,
    text text        NOT NULL,
    PRIMARY KEY (run, id)
);

CREATE TABLE chain_schedule (
    chain    text PRIMARY KEY,
    schedule text NOT NULL, -- the cron and zone that due_at follows from; empty while it is paused
    due_at   timestamptz,
    paused   boolean        -- null leaves it to the model
);

-- The calls that webhooks have yet to take.
CREATE TABLE chain_alarm (
    id       bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    run      bigint      NOT NULL REFERENCES chain_run ON DELETE CASCADE,
    url      text        NOT NULL, -- as in the model, with its variables
    body     text        NOT NULL,
    attempts integer     NOT NULL DEFAULT 0,
    due_at   timestamptz NOT NULL
);
