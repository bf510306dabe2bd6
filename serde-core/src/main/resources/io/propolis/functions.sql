-- Registers the Propolis functions for one session. Without TEMPORARY, the metastore keeps them.
CREATE TEMPORARY FUNCTION avro_container_split AS 'io.propolis.avro.function.AvroContainerSplit';
CREATE TEMPORARY FUNCTION avro_to_json AS 'io.propolis.avro.function.AvroToJson';
CREATE TEMPORARY FUNCTION avro_from_json AS 'io.propolis.avro.function.AvroFromJson';
CREATE TEMPORARY FUNCTION avro_get AS 'io.propolis.avro.function.AvroGet';
CREATE TEMPORARY FUNCTION avro_keys AS 'io.propolis.avro.function.AvroKeys';
CREATE TEMPORARY FUNCTION avro_schema AS 'io.propolis.avro.function.AvroSchema';
CREATE TEMPORARY FUNCTION avro_raw AS 'io.propolis.avro.function.AvroRaw';
CREATE TEMPORARY FUNCTION avro_value AS 'io.propolis.avro.function.AvroValue';
CREATE TEMPORARY FUNCTION avro_project AS 'io.propolis.avro.function.AvroProject';
CREATE TEMPORARY FUNCTION avro_check AS 'io.propolis.avro.function.AvroCheck';
CREATE TEMPORARY FUNCTION avro_schema_equal AS 'io.propolis.avro.function.AvroSchemaEqual';
CREATE TEMPORARY FUNCTION avro_schema_match AS 'io.propolis.avro.function.AvroSchemaMatch';
CREATE TEMPORARY FUNCTION from_confluent AS 'io.propolis.avro.function.FromConfluent';
CREATE TEMPORARY FUNCTION json_get AS 'io.propolis.json.function.JsonGet';
CREATE TEMPORARY FUNCTION json_check AS 'io.propolis.json.function.JsonCheck';
-- Spark has functions of its own with the next names. There, its extension registers ours under others.
CREATE TEMPORARY FUNCTION from_avro AS 'io.propolis.avro.function.FromAvro';
CREATE TEMPORARY FUNCTION to_avro AS 'io.propolis.avro.function.ToAvro';
CREATE TEMPORARY FUNCTION from_json AS 'io.propolis.json.function.FromJson';
CREATE TEMPORARY FUNCTION to_json AS 'io.propolis.json.function.ToJson';
