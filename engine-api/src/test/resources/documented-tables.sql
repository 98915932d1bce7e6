-- The tables and files that the SQL examples in the docs take for granted.
CREATE TABLE flights AS VALUES ('Oslo', 12, 'SK'), ('Lima', 3, 'LA') AS t (city, delay, carrier);
CREATE TABLE sales AS VALUES ('north', 2023, 7), ('south', 2024, 2) AS t (region, year, amount);
CREATE TABLE wide AS VALUES (1, 2, 3, 4, 5, 6) AS t (q1, q2, a1, u1, a2, u2);
CREATE TABLE staff AS VALUES (1, NULL), (2, 1) AS t (id, boss);
CREATE TABLE lineitem AS VALUES (1, 10.00, 0.05) AS t (l_orderkey, l_extendedprice, l_discount);
CREATE TABLE orders AS SELECT 1 AS o_orderkey, '1-URGENT' AS o_orderpriority, DATE '1992-05-01' AS o_orderdate,
  2026 AS year, named_struct('name', 'a shop') AS customer, array('gift') AS tags,
  array(named_struct('price', 2.5D, 'attributes', map('colour', 'red'))) AS lines;

COPY orders TO 'orders.parquet' (OVERWRITE);
COPY orders TO 'orders' (PARTITION_BY (year), OVERWRITE);
COPY sales TO 'sales.csv' (OVERWRITE);
COPY sales TO 'logs/sales.jsonl.gz' (OVERWRITE);
COPY sales TO 'logs/2026-01/sales.parquet' (OVERWRITE);
COPY sales TO 'exports/sales.csv' (OVERWRITE);
COPY (SELECT 1 AS id, '31/01/2024' AS day) TO 'export.txt' (FORMAT csv, sep ';', OVERWRITE);
COPY (SELECT 1 AS id, 'a name' AS name) TO 'people.csv' (OVERWRITE);
