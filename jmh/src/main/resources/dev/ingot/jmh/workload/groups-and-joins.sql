-- Group-bys and joins in the manner of H2O's db-benchmark. Each query reduces its rows to a checksum of all of them.

-- table g
SELECT printf('id%03d', 1 + pick(id, 1, 100)) AS id1, printf('id%03d', 1 + pick(id, 2, 100)) AS id2,
    printf('id%010d', 1 + pick(id, 3, ${rows} // 100)) AS id3,
    1 + pick(id, 4, 100)::INT AS id4, 1 + pick(id, 5, 100)::INT AS id5, 1 + pick(id, 6, ${rows} // 100)::INT AS id6,
    1 + pick(id, 7, 5)::INT AS v1, 1 + pick(id, 8, 15)::INT AS v2, round(fraction(id, 9) * 100, 6) AS v3
FROM range(${rows}) t(id)

-- table x
-- Nine in ten of its keys have a match in each of the other tables.
SELECT pick(id, 10, 10)::INT AS id1, pick(id, 11, ${rows} // 1000)::INT AS id2, id::INT AS id3,
    'id' || id1 AS id4, 'id' || id2 AS id5, round(fraction(id, 12) * 100, 6) AS v1
FROM range(${rows}) t(id) ORDER BY scattered(id, 13)

-- table small
SELECT id::INT + 1 AS id1, 'id' || id1 AS id4, round(fraction(id, 14) * 100, 6) AS v2 FROM range(10) t(id)

-- table medium
SELECT pick(id, 15, 10)::INT AS id1, (id + ${rows} // 10000)::INT AS id2, 'id' || id1 AS id4, 'id' || id2 AS id5,
    round(fraction(id, 16) * 100, 6) AS v2
FROM range(${rows} // 1000) t(id) ORDER BY scattered(id, 17)

-- table big
SELECT pick(id, 18, ${rows} // 1000)::INT AS id2, (id + ${rows} // 10)::INT AS id3, 'id' || id2 AS id5,
    round(fraction(id, 19) * 100, 6) AS v2
FROM range(${rows}) t(id) ORDER BY scattered(id, 20)

-- query sum by a string
SELECT count(*), max(a) FROM (SELECT id1, sum(v1) AS a FROM g GROUP BY id1)

-- query sum by two strings
SELECT count(*), max(a) FROM (SELECT id1, id2, sum(v1) AS a FROM g GROUP BY id1, id2)

-- query sum and mean by many strings
SELECT count(*), max(a), max(b) FROM (SELECT id3, sum(v1) AS a, avg(v3) AS b FROM g GROUP BY id3)

-- query means by an integer
SELECT max(a), max(b), max(c) FROM (SELECT id4, avg(v1) AS a, avg(v2) AS b, avg(v3) AS c FROM g GROUP BY id4)

-- query sums by many integers
SELECT max(a), max(b), max(c) FROM (SELECT id6, sum(v1) AS a, sum(v2) AS b, sum(v3) AS c FROM g GROUP BY id6)

-- query median and deviation
SELECT max(a), max(b) FROM (SELECT id4, id5, median(v3) AS a, stddev(v3) AS b FROM g GROUP BY id4, id5)

-- query range by many strings
SELECT count(*), sum(a) FROM (SELECT id3, max(v1) - min(v2) AS a FROM g GROUP BY id3)

-- query largest two of each group
SELECT count(*), sum(v3)
FROM (SELECT id6, v3, row_number() OVER (PARTITION BY id6 ORDER BY v3 DESC) AS place FROM g) WHERE place <= 2

-- query correlation
SELECT count(*), max(a) FROM (SELECT id2, id4, pow(corr(v1, v2), 2) AS a FROM g GROUP BY id2, id4) WHERE a <= 1

-- query six keys
SELECT count(*), max(a), max(b)
FROM (SELECT sum(v3) AS a, count(*) AS b FROM g GROUP BY id1, id2, id3, id4, id5, id6)

-- query join small
SELECT count(*), max(v1 * v2), max(small.id4) FROM x JOIN small USING (id1)

-- query join medium
SELECT count(*), max(v1 * v2), max(medium.id4), max(medium.id5) FROM x JOIN medium USING (id2)

-- query outer join medium
SELECT count(*), max(v1 * v2), max(medium.id4), max(medium.id5) FROM x LEFT JOIN medium USING (id2)

-- query join medium on a string
SELECT count(*), max(v1 * v2), max(medium.id4), sum(medium.id2) FROM x JOIN medium USING (id5)

-- query join big
SELECT count(*), max(v1 * v2), max(big.id5), sum(big.id2) FROM x JOIN big USING (id3)
