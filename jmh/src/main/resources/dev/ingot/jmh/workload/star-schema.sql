-- The Star Schema Benchmark's tables, distributions and 13 queries. Six million rows are its scale 1.

-- table dates
SELECT strftime(day, '%Y%m%d')::INT AS d_datekey, strftime(day, '%B %-d, %Y') AS d_date, dayname(day) AS d_dayofweek,
    monthname(day) AS d_month, year(day)::INT AS d_year, strftime(day, '%Y%m')::INT AS d_yearmonthnum,
    strftime(day, '%b%Y') AS d_yearmonth, dayofyear(day)::INT AS d_daynuminyear,
    (dayofyear(day) // 7 + 1)::INT AS d_weeknuminyear
FROM (SELECT DATE '1992-01-01' + id::INT AS day FROM range(2556) t(id))

-- table customer
SELECT id::INT + 1 AS c_custkey, printf('Customer#%09d', id + 1) AS c_name, left(md5(id::TEXT), 15) AS c_address,
    city(id, 1) AS c_city, nation(id, 1) AS c_nation, region(id, 1) AS c_region,
    one_of(id, 3, ['AUTOMOBILE', 'BUILDING', 'FURNITURE', 'HOUSEHOLD', 'MACHINERY']) AS c_mktsegment
FROM range(${rows} // 200) t(id)

-- table supplier
SELECT id::INT + 1 AS s_suppkey, printf('Supplier#%09d', id + 1) AS s_name, right(md5(id::TEXT), 15) AS s_address,
    city(id, 4) AS s_city, nation(id, 4) AS s_nation, region(id, 4) AS s_region
FROM range(${rows} // 3000 + 1) t(id)

-- table part
SELECT id::INT + 1 AS p_partkey, word(id, 6) || ' ' || word(id, 7) AS p_name, 'MFGR#' || 1 + pick(id, 8, 5) AS p_mfgr,
    p_mfgr || 1 + pick(id, 9, 5) AS p_category, p_category || 1 + pick(id, 10, 40) AS p_brand1,
    word(id, 11) AS p_color, 1 + pick(id, 12, 50)::INT AS p_size
FROM range(CASE WHEN ${rows} < 6000000 THEN ${rows} // 30 ELSE 200000 * floor(1 + log2(${rows} / 6000000))::INT END) t(id)

-- table lineorder
SELECT id // 4 + 1 AS lo_orderkey, (id % 4)::INT + 1 AS lo_linenumber,
    1 + pick(id // 4, 13, ${rows} // 200)::INT AS lo_custkey,
    1 + pick(id, 14, least(${rows} // 30, 200000 * floor(1 + greatest(log2(${rows} / 6000000), 0))))::INT AS lo_partkey,
    1 + pick(id, 15, ${rows} // 3000 + 1)::INT AS lo_suppkey,
    strftime(DATE '1992-01-01' + pick(id // 4, 16, 2406)::INT, '%Y%m%d')::INT AS lo_orderdate,
    one_of(id // 4, 17, ['1-URGENT', '2-HIGH', '3-MEDIUM', '4-NOT SPECI', '5-LOW']) AS lo_orderpriority,
    1 + pick(id, 18, 50)::INT AS lo_quantity,
    lo_quantity * (90000 + pick(lo_partkey, 19, 110000)) AS lo_extendedprice,
    pick(id, 20, 11)::INT AS lo_discount,
    lo_extendedprice * (100 - lo_discount) // 100 AS lo_revenue,
    lo_extendedprice // lo_quantity * 6 // 10 AS lo_supplycost,
    pick(id, 21, 9)::INT AS lo_tax,
    one_of(id, 22, ['AIR', 'FOB', 'MAIL', 'RAIL', 'REG AIR', 'SHIP', 'TRUCK']) AS lo_shipmode
FROM range(${rows}) t(id)

-- query Q1.1
SELECT sum(lo_extendedprice * lo_discount) AS revenue
FROM lineorder
    JOIN dates ON lo_orderdate = d_datekey
WHERE d_year = 1993 AND lo_discount BETWEEN 1 AND 3 AND lo_quantity < 25

-- query Q1.2
SELECT sum(lo_extendedprice * lo_discount) AS revenue
FROM lineorder
    JOIN dates ON lo_orderdate = d_datekey
WHERE d_yearmonthnum = 199401 AND lo_discount BETWEEN 4 AND 6 AND lo_quantity BETWEEN 26 AND 35

-- query Q1.3
SELECT sum(lo_extendedprice * lo_discount) AS revenue
FROM lineorder
    JOIN dates ON lo_orderdate = d_datekey
WHERE d_weeknuminyear = 6 AND d_year = 1994 AND lo_discount BETWEEN 5 AND 7 AND lo_quantity BETWEEN 26 AND 35

-- query Q2.1
SELECT sum(lo_revenue), d_year, p_brand1
FROM lineorder
    JOIN dates ON lo_orderdate = d_datekey
    JOIN part ON lo_partkey = p_partkey
    JOIN supplier ON lo_suppkey = s_suppkey
WHERE p_category = 'MFGR#12' AND s_region = 'AMERICA'
GROUP BY d_year, p_brand1
ORDER BY d_year, p_brand1

-- query Q2.2
SELECT sum(lo_revenue), d_year, p_brand1
FROM lineorder
    JOIN dates ON lo_orderdate = d_datekey
    JOIN part ON lo_partkey = p_partkey
    JOIN supplier ON lo_suppkey = s_suppkey
WHERE p_brand1 BETWEEN 'MFGR#2221' AND 'MFGR#2228' AND s_region = 'ASIA'
GROUP BY d_year, p_brand1
ORDER BY d_year, p_brand1

-- query Q2.3
SELECT sum(lo_revenue), d_year, p_brand1
FROM lineorder
    JOIN dates ON lo_orderdate = d_datekey
    JOIN part ON lo_partkey = p_partkey
    JOIN supplier ON lo_suppkey = s_suppkey
WHERE p_brand1 = 'MFGR#2239' AND s_region = 'EUROPE'
GROUP BY d_year, p_brand1
ORDER BY d_year, p_brand1

-- query Q3.1
SELECT c_nation, s_nation, d_year, sum(lo_revenue) AS revenue
FROM lineorder
    JOIN customer ON lo_custkey = c_custkey
    JOIN supplier ON lo_suppkey = s_suppkey
    JOIN dates ON lo_orderdate = d_datekey
WHERE c_region = 'ASIA' AND s_region = 'ASIA' AND d_year BETWEEN 1992 AND 1997
GROUP BY c_nation, s_nation, d_year
ORDER BY d_year, revenue DESC, c_nation, s_nation

-- query Q3.2
SELECT c_city, s_city, d_year, sum(lo_revenue) AS revenue
FROM lineorder
    JOIN customer ON lo_custkey = c_custkey
    JOIN supplier ON lo_suppkey = s_suppkey
    JOIN dates ON lo_orderdate = d_datekey
WHERE c_nation = 'UNITED STATES' AND s_nation = 'UNITED STATES' AND d_year BETWEEN 1992 AND 1997
GROUP BY c_city, s_city, d_year
ORDER BY d_year, revenue DESC, c_city, s_city

-- query Q3.3
SELECT c_city, s_city, d_year, sum(lo_revenue) AS revenue
FROM lineorder
    JOIN customer ON lo_custkey = c_custkey
    JOIN supplier ON lo_suppkey = s_suppkey
    JOIN dates ON lo_orderdate = d_datekey
WHERE c_city IN ('UNITED KI1', 'UNITED KI5') AND s_city IN ('UNITED KI1', 'UNITED KI5')
    AND d_year BETWEEN 1992 AND 1997
GROUP BY c_city, s_city, d_year
ORDER BY d_year, revenue DESC, c_city, s_city

-- query Q3.4
SELECT c_city, s_city, d_year, sum(lo_revenue) AS revenue
FROM lineorder
    JOIN customer ON lo_custkey = c_custkey
    JOIN supplier ON lo_suppkey = s_suppkey
    JOIN dates ON lo_orderdate = d_datekey
WHERE c_city IN ('UNITED KI1', 'UNITED KI5') AND s_city IN ('UNITED KI1', 'UNITED KI5') AND d_yearmonth = 'Dec1997'
GROUP BY c_city, s_city, d_year
ORDER BY d_year, revenue DESC, c_city, s_city

-- query Q4.1
SELECT d_year, c_nation, sum(lo_revenue - lo_supplycost) AS profit
FROM lineorder
    JOIN dates ON lo_orderdate = d_datekey
    JOIN customer ON lo_custkey = c_custkey
    JOIN supplier ON lo_suppkey = s_suppkey
    JOIN part ON lo_partkey = p_partkey
WHERE c_region = 'AMERICA' AND s_region = 'AMERICA' AND p_mfgr IN ('MFGR#1', 'MFGR#2')
GROUP BY d_year, c_nation
ORDER BY d_year, c_nation

-- query Q4.2
SELECT d_year, s_nation, p_category, sum(lo_revenue - lo_supplycost) AS profit
FROM lineorder
    JOIN dates ON lo_orderdate = d_datekey
    JOIN customer ON lo_custkey = c_custkey
    JOIN supplier ON lo_suppkey = s_suppkey
    JOIN part ON lo_partkey = p_partkey
WHERE c_region = 'AMERICA' AND s_region = 'AMERICA' AND p_mfgr IN ('MFGR#1', 'MFGR#2') AND d_year IN (1997, 1998)
GROUP BY d_year, s_nation, p_category
ORDER BY d_year, s_nation, p_category

-- query Q4.3
SELECT d_year, s_city, p_brand1, sum(lo_revenue - lo_supplycost) AS profit
FROM lineorder
    JOIN dates ON lo_orderdate = d_datekey
    JOIN customer ON lo_custkey = c_custkey
    JOIN supplier ON lo_suppkey = s_suppkey
    JOIN part ON lo_partkey = p_partkey
WHERE c_region = 'AMERICA' AND s_nation = 'UNITED STATES' AND p_category = 'MFGR#14' AND d_year IN (1997, 1998)
GROUP BY d_year, s_city, p_brand1
ORDER BY d_year, s_city, p_brand1
