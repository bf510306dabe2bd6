-- A tour of Propolis. Run it with: bin/propolis sql examples/tour.sql

-- JSON lines, through the SerDe alone and through STORED AS PROPOLIS_JSON.
SOURCE orders.sql;

-- An Avro file that is older than the table's schema.
SOURCE doctors.sql;

-- Whole container files as BLOBs, split into Avro values.
SOURCE containers.sql;

-- A pretty-printed document as it came: the records are under a key, and one has a bad value.
CREATE EXTERNAL TABLE events (id INT, seen TIMESTAMP, town STRING, tags ARRAY<STRING>, problem STRING)
ROW FORMAT SERDE 'io.propolis.json.JsonSerDe' WITH SERDEPROPERTIES (
  'propolis.rows'='$.Records[*]',
  'propolis.path.town'='$.site.town',
  'propolis.time.formats.seen'='seconds',
  'propolis.error.column'='problem')
STORED AS PROPOLIS_JSON LOCATION '${dir}/events';
SELECT id, seen, town, tags, split(problem, ';')[0] AS problem FROM events;

-- Writing: the good rows, as Avro.
CREATE TABLE good_events STORED AS PROPOLIS_AVRO AS SELECT id, seen, tags FROM events WHERE problem IS NULL;
SELECT * FROM good_events;
