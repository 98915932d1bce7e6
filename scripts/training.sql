-- The launcher runs this once, in an empty folder, to learn which classes belong in the ahead-of-time cache.
SELECT 1;
CREATE TABLE sales AS
SELECT id, CAST(id % 10 AS INT) AS shop, concat('item ', id % 100) AS item, CAST(id / 7 AS DECIMAL(12, 2)) AS price,
       id / 3 AS weight, date_add(DATE '2020-01-01', CAST(id % 900 AS INT)) AS sold
FROM range(2000);
INSERT INTO sales VALUES (-1, 1, NULL, 1.50, 0.5, DATE '2021-01-01');
COPY (SELECT * FROM sales) TO 'sales.parquet';
COPY (SELECT * FROM sales) TO 'sales.csv';
COPY (SELECT * FROM sales) TO 'sales.json';
CREATE TEMPORARY VIEW shops AS SELECT * FROM VALUES (1, 'north'), (2, 'south') AS t (shop, region);
SELECT region, year(sold) AS year, count(*), count(DISTINCT item), sum(price * 2), avg(weight), max(upper(item))
FROM 'sales.parquet' LEFT JOIN shops USING (shop)
WHERE item LIKE '%1%' AND price BETWEEN 1 AND 500 AND shop IN (1, 2, 3) AND sold < DATE '2023-01-01' - INTERVAL 1 DAY
GROUP BY region, year HAVING count(*) > 1 ORDER BY 3 DESC LIMIT 10;
WITH ranked AS (SELECT *, rank() OVER (PARTITION BY shop ORDER BY price) AS place FROM 'sales.csv')
SELECT *, CASE WHEN weight > 1 THEN round(weight, 1) END FROM ranked
WHERE place = 1 AND EXISTS (SELECT 1 FROM shops WHERE shops.shop = ranked.shop);
SELECT item FROM 'sales.json' WHERE id < (SELECT min(shop) FROM shops) UNION SELECT region FROM shops;
EXPLAIN SELECT * FROM sales;
DESCRIBE sales;
SHOW TABLES;
