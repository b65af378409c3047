-- Where each LUW lies in its topic, so that it can be looked into.
ALTER TABLE luw ADD first_numbers bigint[] NOT NULL DEFAULT '{}';
ALTER TABLE luw ADD parts text NOT NULL DEFAULT '{"parts": []}'; -- JSON: its numbers and offsets in each lane
