-- One wide table of page views, in the manner of ClickBench. Sites, pages, visitors and phrases are skewed.

-- table hits
SELECT scattered(id, 1) AS hit_id,
    TIMESTAMP '2024-07-01' + to_seconds(id * 2678400 // ${rows} + pick(id, 2, 600)) AS seen_at, seen_at::DATE AS day,
    site::INT AS site_id, scattered(visitor, 3) AS visitor_id, (scattered(visitor, 4) >> 32)::INT AS address,
    skewed(visitor, 5, 5000)::INT AS region_id, nation(visitor, 6) AS country,
    one_of(visitor, 7, [360, 390, 768, 1280, 1366, 1440, 1920, 2560])::SMALLINT AS width,
    one_of(visitor, 8, [640, 720, 844, 900, 1080, 1440])::SMALLINT AS height,
    CASE WHEN pick(visitor, 9, 10) = 0 THEN 'Model ' || skewed(visitor, 10, 150) ELSE '' END AS phone,
    'Mozilla/5.0 (' || one_of(visitor, 11, ['Windows NT 10.0; Win64', 'X11; Linux x86_64', 'Macintosh', 'Android 14'])
        || ') Engine/537.36 Browser/' || 130 - skewed(visitor, 12, 60) || '.0.' || skewed(visitor, 13, 40) AS agent,
    'https://' || word(site, 14) || site || '.example.com/' || word(page, 15) || '/' || word(page, 16) || '-'
        || word(page, 17) || '-' || page || '.html'
        || CASE WHEN pick(id, 18, 4) = 0
            THEN '?utm_source=' || word(id, 19) || '&session=' || md5((id // 3)::TEXT) ELSE '' END
        || CASE WHEN pick(page, 20, 500) = 0 THEN '#checkout' ELSE '' END AS url,
    word(page, 16) || ' ' || word(page, 17) || one_of(page, 21, [' - ', ' — обзор и цены — ', ' für alle: ', ' | '])
        || CASE WHEN pick(page, 22, 200) = 0 THEN 'Special Offer ' ELSE '' END || word(site, 14) || ' ' || page AS title,
    CASE WHEN pick(id, 23, 5) = 0 THEN '' ELSE one_of(source, 24, ['http://', 'https://', 'https://www.'])
        || word(source, 25) || source || '.example.net/' || word(id, 26) || '/item?id=' || skewed(id, 27, 100000)
        END AS referrer,
    CASE WHEN pick(id, 28, 8) = 0 THEN word(phrase, 29) || ' ' || word(phrase, 30) || ' ' || phrase ELSE '' END AS search,
    CASE WHEN search = '' THEN 0 ELSE skewed(id, 31, 30) END::SMALLINT AS engine_id,
    CASE WHEN pick(id, 32, 150) = 0 THEN skewed(id, 33, 20) ELSE 0 END::SMALLINT AS campaign_id,
    (pick(id, 34, 15) = 0)::SMALLINT AS is_refresh, (pick(id, 35, 20) = 0)::SMALLINT AS is_link,
    one_of(id, 36, [200, 200, 200, 200, 200, 200, 304, 404, 500])::SMALLINT AS status,
    CASE WHEN pick(id, 37, 10) > 0 THEN skewed(id, 38, 30000)::INT END AS load_millis,
    skewed(id, 39, 5000000) AS bytes_sent, scattered(page, 40) AS page_hash
FROM (
    SELECT id, skewed(id, 41, ${rows}) AS page, skewed(page, 42, 5000) AS site, skewed(id, 43, 20000) AS source,
        CASE WHEN id % 2 = 0 THEN skewed(id, 44, ${rows} // 5) ELSE pick(id // 6, 45, ${rows} // 5) END AS visitor,
        skewed(id, 46, ${rows}) AS phrase
    FROM range(${rows}) t(id))

-- query count with a filter
SELECT count(*) FROM hits WHERE campaign_id <> 0

-- query sums and means
SELECT sum(campaign_id), avg(width), avg(load_millis), max(bytes_sent) FROM hits

-- query distinct visitors
SELECT count(DISTINCT visitor_id) FROM hits

-- query distinct phrases
SELECT count(DISTINCT search) FROM hits

-- query distinct URLs
SELECT count(DISTINCT url) FROM hits

-- query visitors by region
SELECT region_id, count(DISTINCT visitor_id) AS n FROM hits GROUP BY region_id ORDER BY n DESC, region_id LIMIT 10

-- query sums and visitors by region
SELECT region_id, sum(campaign_id), count(*) AS n, avg(width), count(DISTINCT visitor_id)
FROM hits GROUP BY region_id ORDER BY n DESC, region_id LIMIT 10

-- query visitors by phone
SELECT phone, count(DISTINCT visitor_id) AS n FROM hits WHERE phone <> '' GROUP BY phone ORDER BY n DESC, phone LIMIT 10

-- query top phrases
SELECT search, count(*) AS n FROM hits WHERE search <> '' GROUP BY search ORDER BY n DESC, search LIMIT 10

-- query visitors by phrase
SELECT search, count(DISTINCT visitor_id) AS n
FROM hits WHERE search <> '' GROUP BY search ORDER BY n DESC, search LIMIT 10

-- query top visitors
SELECT visitor_id, count(*) AS n FROM hits GROUP BY visitor_id ORDER BY n DESC, visitor_id LIMIT 10

-- query visitor, minute and phrase
SELECT visitor_id, minute(seen_at) AS m, search, count(*) AS n
FROM hits GROUP BY visitor_id, m, search ORDER BY n DESC, visitor_id, m, search LIMIT 10

-- query one hit
SELECT url FROM hits WHERE hit_id = 4611686018427387904

-- query LIKE
SELECT count(*) FROM hits WHERE url LIKE '%checkout%'

-- query LIKE, grouped
SELECT search, min(url), min(title), count(*) AS n, count(DISTINCT visitor_id)
FROM hits WHERE title LIKE '%Special%' AND url NOT LIKE '%utm%' AND search <> ''
GROUP BY search ORDER BY n DESC, search LIMIT 10

-- query ILIKE
SELECT count(*) FROM hits WHERE title ILIKE '%special offer%'

-- query first rows of a LIKE
SELECT hit_id, url, title, referrer, agent, search, country, bytes_sent
FROM hits WHERE url LIKE '%garden%' ORDER BY seen_at, hit_id LIMIT 10

-- query first phrases
SELECT search FROM hits WHERE search <> '' ORDER BY search LIMIT 10

-- query URL lengths
SELECT site_id, avg(length(url)) AS l, count(*) FROM hits WHERE url <> ''
GROUP BY site_id HAVING count(*) > ${rows} / 1000 ORDER BY l DESC, site_id LIMIT 25

-- query hosts by regular expression
SELECT regexp_replace(referrer, '^https?://(?:www[.])?([^/]+)/.*$', '$1') AS host, avg(length(referrer)),
    count(*) AS n, min(referrer)
FROM hits WHERE referrer <> '' GROUP BY host ORDER BY n DESC, host LIMIT 25
-- duckdb
SELECT regexp_replace(referrer, '^https?://(?:www[.])?([^/]+)/.*$', '\1') AS host, avg(length(referrer)),
    count(*) AS n, min(referrer)
FROM hits WHERE referrer <> '' GROUP BY host ORDER BY n DESC, host LIMIT 25

-- query regular expression as a filter
SELECT count(*) FROM hits WHERE url RLIKE '/(sport|games)/[a-z]+-[a-z]+-[0-9]{3}[.]html'
-- duckdb
SELECT count(*) FROM hits WHERE regexp_matches(url, '/(sport|games)/[a-z]+-[a-z]+-[0-9]{3}[.]html')

-- query browser versions
SELECT regexp_extract(agent, 'Browser/([0-9]+)', 1) AS version, count(*) AS n
FROM hits GROUP BY version ORDER BY n DESC, version LIMIT 10

-- query many sums
SELECT sum(width), sum(width + 1), sum(width + 2), sum(width + 3), sum(width + height), sum(height + 1), sum(height + 2),
    sum(height + 3), sum(status + 1), sum(status + 2), sum(bytes_sent + 1), sum(load_millis + 1)
FROM hits

-- query hit and address
SELECT hit_id, address, count(*) AS n, sum(is_refresh), avg(width)
FROM hits GROUP BY hit_id, address ORDER BY n DESC, hit_id LIMIT 10

-- query top URLs
SELECT url, count(*) AS n FROM hits GROUP BY url ORDER BY n DESC, url LIMIT 10

-- query keys that follow from one
SELECT address, address - 1, address - 2, count(*) AS n
FROM hits GROUP BY address, address - 1, address - 2 ORDER BY n DESC, address LIMIT 10

-- query one site's titles
SELECT title, count(*) AS n FROM hits
WHERE site_id = 2 AND day BETWEEN DATE '2024-07-03' AND DATE '2024-07-24' AND is_refresh = 0
GROUP BY title ORDER BY n DESC, title LIMIT 10

-- query one site's sources
SELECT engine_id, CASE WHEN engine_id = 0 AND campaign_id = 0 THEN referrer ELSE '' END AS source, url, count(*) AS n
FROM hits WHERE site_id = 2 AND is_refresh = 0
GROUP BY engine_id, source, url ORDER BY n DESC, engine_id, source, url LIMIT 10 OFFSET 1000

-- query views by minute
SELECT CAST(m AS STRING), n FROM (
    SELECT date_trunc('minute', seen_at) AS m, count(*) AS n FROM hits WHERE status = 200 GROUP BY m)
ORDER BY n DESC, m LIMIT 10

-- query slow pages by country
SELECT country, median(load_millis), count_if(status >= 400) FROM hits GROUP BY country ORDER BY country
