-- Arguments on which Spark fails, or on which its interpreter and its compiled code disagree.
SELECT split_part(s, ',', n) FROM VALUES ('a', -2147483648) t(s,n);
--! INVALID_ARGUMENT out of range for split_part

SELECT substring_index('a,b', ',', -2147483648);
--! NOT_SUPPORTED substring_index with the lowest int

SELECT try_element_at(array(1), -2147483648);
--! NOT_SUPPORTED not supported as an index

SELECT get(array(id), id + 4294967296) FROM range(1);
--! OVERFLOW

SELECT get(array(id), id) FROM range(1);
--> [0]

SELECT slice(array(1,2,3), 2, 2147483647), slice(array(1,2,3), 1, 2147483647), slice(array(1,2,3), -1,
  2147483647);
--> [[], [1, 2, 3], []]

SELECT slice(array(1,2,3), int(id), 2147483647) FROM range(1,5);
--> [[1, 2, 3]]
--> [[2, 3]]
--> [[3]]
--> [[]]

SELECT levenshtein('a','bcd',NULL), levenshtein('a','a',cast(NULL as int));
--> [null, null]

SELECT levenshtein(a,b,n) FROM VALUES ('a','bcd',NULL),('a','a',NULL),('a','b',3) t(a,b,n);
--! NOT_SUPPORTED threshold that is NULL

-- Spark replaces a variable wherever it stands.
SELECT 'a${foo}b';
--! NOT_SUPPORTED Substituting ${name}

SELECT ${foo};
--! NOT_SUPPORTED Substituting ${name}

SELECT concat('${','x','}');
--! NOT_SUPPORTED Substituting ${name}

SELECT '$\{x}' /* ${x} */, 'a${}b', 'a${ x}b', '${a b}', '${x';
--> ["${x}", "a${}b", "a${ x}b", "${a b}", "${x"]
