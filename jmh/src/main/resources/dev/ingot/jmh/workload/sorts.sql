-- Full sorts. An offset leaves the last rows, so that every row is sorted and few are fetched.

-- table t
SELECT id, scattered(id, 1) AS wide, pick(id, 2, 1000000)::INT AS narrow, fraction(id, 3) * 2000 - 1000 AS real,
    (pick(id, 4, 100000000) / 100)::DECIMAL(15, 2) AS price, DATE '2000-01-01' + pick(id, 5, 9000)::INT AS day,
    word(id, 6) AS label, left(md5(id::TEXT), 10 + id % 15) AS code,
    'https://www.example.org/' || word(id, 7) || '/' || word(id, 8) || '/' || pick(id, 9, ${rows}) AS url,
    CASE WHEN pick(id, 10, 5) > 0 THEN pick(id, 11, 1000000000) END AS sparse, id + pick(id, 12, 100) AS nearly
FROM range(${rows}) t(id)

-- query BIGINT
SELECT wide FROM t ORDER BY wide OFFSET ${rows} - 5

-- query INT with ties
SELECT narrow FROM t ORDER BY narrow DESC OFFSET ${rows} - 5

-- query DOUBLE
SELECT real FROM t ORDER BY real OFFSET ${rows} - 5

-- query with NULLs
SELECT sparse FROM t ORDER BY sparse OFFSET ${rows} - 5

-- query nearly in order
-- By a plain column, DuckDB would skip whole row groups and sort nothing.
SELECT nearly + id % 2 AS k FROM t ORDER BY k OFFSET ${rows} - 5

-- query short strings
SELECT code FROM t ORDER BY code OFFSET ${rows} - 5

-- query strings with a long prefix
SELECT url FROM t ORDER BY url OFFSET ${rows} - 5

-- query three keys
SELECT label, day, price FROM t ORDER BY label, day DESC, price OFFSET ${rows} - 5

-- query one key and six columns
SELECT wide, id, real, price, day, label, code FROM t ORDER BY wide OFFSET ${rows} - 5
