-- From Kafka's raw change events to typed rows. The second schema moves a field and adds one that holds JSON.
CREATE TEMPORARY FUNCTION from_confluent AS 'io.propolis.avro.function.FromConfluent';
CREATE TEMPORARY FUNCTION json_get AS 'io.propolis.json.function.JsonGet';

CREATE EXTERNAL TABLE product_messages (position BIGINT, key STRING, value BINARY)
STORED AS PROPOLIS_JSON LOCATION '${dir}/changes/messages';

-- The message with no value is the tombstone after a delete.
CREATE TABLE product_changes STORED AS ORC AS
SELECT position, json_get(key, '$.sku') AS sku,
  from_confluent(value, 'struct<op:string,after:struct<stock:bigint,price:decimal(7,2),details:struct<colours:array<string>>>>',
    '${dir}/changes/schemas') AS event
FROM product_messages WHERE value IS NOT NULL;

SELECT position, sku, event.op, event.after.stock, event.after.price, event.after.details.colours FROM product_changes ORDER BY position;
