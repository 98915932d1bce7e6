-- Random values that depend only on a number and a seed below 64, so that the data is the same on any threads.

-- From 0 up to n, all equally likely.
CREATE MACRO pick(id, seed, n) AS (hash(id::BIGINT * 64 + seed) % greatest(n, 1)::UBIGINT)::BIGINT;
-- From 0 up to 1.
CREATE MACRO fraction(id, seed) AS pick(id, seed, 1000000000000) / 1000000000000;
-- From 1 up to n by Zipf's law: k is about k times as rare as 1.
CREATE MACRO skewed(id, seed, n) AS floor(pow(greatest(n, 2), fraction(id, seed)))::BIGINT;
-- 63 bits.
CREATE MACRO scattered(id, seed) AS (hash(id::BIGINT * 64 + seed) >> 1)::BIGINT;
CREATE MACRO one_of(id, seed, choices) AS choices[1 + pick(id, seed, len(choices))];
CREATE MACRO word(id, seed) AS one_of(id, seed, ['news', 'sport', 'weather', 'travel', 'recipes', 'garden', 'music',
    'cinema', 'finance', 'health', 'games', 'photo', 'market', 'forum', 'catalog', 'review', 'cheap', 'best', 'online',
    'local', 'winter', 'summer', 'phone', 'laptop', 'bicycle', 'kitchen', 'school', 'tickets', 'hotel', 'maps', 'jobs']);
-- TPC-H's nations, five to a region. A city also takes the next seed.
CREATE MACRO region(id, seed) AS ['AFRICA', 'AMERICA', 'ASIA', 'EUROPE', 'MIDDLE EAST'][1 + pick(id, seed, 25) // 5];
CREATE MACRO nation(id, seed) AS one_of(id, seed, ['ALGERIA', 'ETHIOPIA', 'KENYA', 'MOROCCO', 'MOZAMBIQUE', 'ARGENTINA',
    'BRAZIL', 'CANADA', 'PERU', 'UNITED STATES', 'CHINA', 'INDIA', 'INDONESIA', 'JAPAN', 'VIETNAM', 'FRANCE', 'GERMANY',
    'ROMANIA', 'RUSSIA', 'UNITED KINGDOM', 'EGYPT', 'IRAN', 'IRAQ', 'JORDAN', 'SAUDI ARABIA']);
CREATE MACRO city(id, seed) AS rpad(nation(id, seed), 9, ' ') || pick(id, seed + 1, 10);
