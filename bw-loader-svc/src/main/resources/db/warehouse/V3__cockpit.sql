-- A Bloom filter of the package's documents, for trace. Without one, a package may hold any.
ALTER TABLE package ADD documents bytea;
ALTER TABLE package ALTER documents SET STORAGE MAIN;

CREATE INDEX ON request (id) WHERE status = 'RED';
CREATE INDEX ON request (flow, id) WHERE kind NOT IN ('DELTA', 'REPEAT');

-- Since when each object of the model has had its definition.
CREATE TABLE last_change (
    type       text        NOT NULL,
    name       text        NOT NULL,
    definition text        NOT NULL, -- a hash
    at         timestamptz NOT NULL,
    PRIMARY KEY (type, name)
);

-- The newest results, each as JSON.
CREATE TABLE reconciliation (
    id     bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    result text NOT NULL
);

CREATE TABLE load_test (LIKE reconciliation INCLUDING ALL);

ALTER TABLE held ADD document text NOT NULL DEFAULT '';
CREATE INDEX ON held (flow, document) WHERE released_by IS NULL;
