-- Quotes and escapes.
SELECT s, from_csv(s, 'a string, b string, c string'), from_csv(s, 'a string, b string', map('escape', '"'))
FROM VALUES (''), (NULL), (' a , b ,'), ('a,b,c,d'), ('"a,b","",c'), ('"a""b",c'), ('"a\\"b",c'), ('a"b,c'), ('"a"b,c'), ('"a" ,c'), (' "a",c'), ('"a,c'), ('"'), ('a\nb,c'), ('"a\\\\b","a\\b"'), (',,') t(s);
--> ["", {"a": null, "b": null, "c": null}, {"a": null, "b": null}]
--> [null, null, null]
--> [" a , b ,", {"a": " a ", "b": " b ", "c": null}, {"a": " a ", "b": " b "}]
--> ["a,b,c,d", {"a": "a", "b": "b", "c": "c"}, {"a": "a", "b": "b"}]
--> ["\"a,b\",\"\",c", {"a": "a,b", "b": null, "c": "c"}, {"a": "a,b", "b": null}]
--> ["\"a\"\"b\",c", {"a": "\"a\"\"b\"", "b": "c", "c": null}, {"a": "a\"b", "b": "c"}]
--> ["\"a\\\"b\",c", {"a": "a\"b", "b": "c", "c": null}, {"a": "\"a\\\"b\"", "b": "c"}]
--> ["a\"b,c", {"a": "a\"b", "b": "c", "c": null}, {"a": "a\"b", "b": "c"}]
--> ["\"a\"b,c", {"a": "\"a\"b", "b": "c", "c": null}, {"a": "\"a\"b", "b": "c"}]
--> ["\"a\" ,c", {"a": "a", "b": "c", "c": null}, {"a": "a", "b": "c"}]
--> [" \"a\",c", {"a": " \"a\"", "b": "c", "c": null}, {"a": " \"a\"", "b": "c"}]
--> ["\"a,c", {"a": "a,c", "b": null, "c": null}, {"a": "a,c", "b": null}]
--> ["\"", {"a": "\"", "b": null, "c": null}, {"a": "\"", "b": null}]
--> ["a\nb,c", {"a": "a\nb", "b": "c", "c": null}, {"a": "a\nb", "b": "c"}]
--> ["\"a\\\\b\",\"a\\b\"", {"a": "a\\b", "b": "a\\b", "c": null}, {"a": "a\\\\b", "b": "a\\b"}]
--> [",,", {"a": null, "b": null, "c": null}, {"a": null, "b": null}]

-- A field that is not a value of its type is NULL.
SELECT s, from_csv(concat_ws(';', s, s, s, s, s), 'a tinyint, b double, c decimal(6,2), d boolean, e float', map('sep', ';'))
FROM VALUES ('1'), (' 1'), ('+300'), ('1.5'), ('1,000.555'), ('1e2'), ('1d'), ('NaN'), ('-Inf'), ('Infinity'), ('inf'), ('TRUE'), ('t'), ('99999') t(s);
--> ["1", {"a": 1, "b": 1.0, "c": "1.00", "d": null, "e": 1.0}]
--> [" 1", {"a": null, "b": 1.0, "c": null, "d": null, "e": 1.0}]
--> ["+300", {"a": null, "b": 300.0, "c": "300.00", "d": null, "e": 300.0}]
--> ["1.5", {"a": null, "b": 1.5, "c": "1.50", "d": null, "e": 1.5}]
--> ["1,000.555", {"a": null, "b": null, "c": "1000.56", "d": null, "e": null}]
--> ["1e2", {"a": null, "b": 100.0, "c": "100.00", "d": null, "e": 100.0}]
--> ["1d", {"a": null, "b": 1.0, "c": null, "d": null, "e": 1.0}]
--> ["NaN", {"a": null, "b": "NaN", "c": null, "d": null, "e": "NaN"}]
--> ["-Inf", {"a": null, "b": "-Infinity", "c": null, "d": null, "e": "-Infinity"}]
--> ["Infinity", {"a": null, "b": "Infinity", "c": null, "d": null, "e": "Infinity"}]
--> ["inf", {"a": null, "b": null, "c": null, "d": null, "e": null}]
--> ["TRUE", {"a": null, "b": null, "c": null, "d": true, "e": null}]
--> ["t", {"a": null, "b": null, "c": null, "d": null, "e": null}]
--> ["99999", {"a": null, "b": 99999.0, "c": null, "d": null, "e": 99999.0}]

SELECT s, from_csv(concat_ws(',', s, s, s), 'a date, b timestamp, c timestamp_ntz')
FROM VALUES ('2020-1-2'), ('2020'), ('2020-01-02 03:04:05'), ('2020-01-02T03:04:05.123+01:00'), ('x') t(s);
--> ["2020-1-2", {"a": "2020-01-02", "b": "2020-01-02 00:00:00.000000", "c": "2020-01-02 00:00:00.000000"}]
--> ["2020", {"a": "2020-01-01", "b": "2020-01-01 00:00:00.000000", "c": "2020-01-01 00:00:00.000000"}]
--> ["2020-01-02 03:04:05", {"a": "2020-01-02", "b": "2020-01-02 03:04:05.000000", "c": "2020-01-02 03:04:05.000000"}]
--> ["2020-01-02T03:04:05.123+01:00", {"a": "2020-01-02", "b": "2020-01-02 02:04:05.123000", "c": null}]
--> ["x", {"a": null, "b": null, "c": null}]

SELECT from_csv('02/01/2020,02/01/2020 03,2020-01-02', 'a date, b timestamp, c date', map('dateFormat', 'dd/MM/yyyy', 'timestampFormat', 'dd/MM/yyyy HH', 'timeZone', 'Asia/Tokyo'));
--> [{"a": "2020-01-02", "b": "2020-01-01 18:00:00.000000", "c": null}]

SELECT s, from_csv(s, 'a int, _corrupt_record string, b int') FROM VALUES ('1,2'), ('1,x'), ('1'), ('1,'), ('1,2,3'), ('') t(s);
--> ["1,2", {"a": 1, "_corrupt_record": null, "b": 2}]
--> ["1,x", {"a": 1, "_corrupt_record": "1,x", "b": null}]
--> ["1", {"a": 1, "_corrupt_record": "1", "b": null}]
--> ["1,", {"a": 1, "_corrupt_record": null, "b": null}]
--> ["1,2,3", {"a": 1, "_corrupt_record": "1,2,3", "b": 2}]
--> ["", {"a": null, "_corrupt_record": null, "b": null}]

SELECT from_csv('1,x', 'a int, b int', map('mode', 'FAILFAST'));
--! INVALID_ARGUMENT The CSV record '1,x' does not fit struct<a:int,b:int>.

SELECT from_csv('N,,""', 'a string, b string, c string', map('nullValue', 'N')), from_csv(' a , " b" ', 'a string, b string', map('ignoreLeadingWhiteSpace', 'true', 'ignoreTrailingWhiteSpace', 'true')), from_csv('a\tb', 'a string, b binary', map('delimiter', '\\t')), from_csv('a||b|c', 'a string, b string', map('sep', '||')), from_csv('"a,b"', 'a string, b string', map('quote', ''));
--> [{"a": null, "b": null, "c": ""}, {"a": "a", "b": " b"}, {"a": "a", "b": "62"}, {"a": "a", "b": "b|c"}, {"a": "\"a", "b": "b\""}]

-- Inferring a schema.
SELECT schema_of_csv('1,99999999999,99999999999999999999,1.5,1e3,true,2020-01-02,2020-01-02 03:04:05,, 1,NaN,"1",2020-1-2,"1,000",1.,x');
--> ["STRUCT<_c0: INT, _c1: BIGINT, _c2: DECIMAL(20,0), _c3: DOUBLE, _c4: DOUBLE, _c5: BOOLEAN, _c6: DATE, _c7: TIMESTAMP, _c8: STRING, _c9: DOUBLE, _c10: DOUBLE, _c11: INT, _c12: TIMESTAMP, _c13: STRING, _c14: DECIMAL(1,0), _c15: STRING>"]

SELECT schema_of_csv('2020-01-02', map('preferDate', 'false')), schema_of_csv('01/02/2020;N', map('dateFormat', 'dd/MM/yyyy', 'sep', ';')), from_csv('7,b', schema_of_csv('1,a'));
--> ["STRUCT<_c0: TIMESTAMP>", "STRUCT<_c0: DATE, _c1: STRING>", {"_c0": 7, "_c1": "b"}]

-- Writing.
SELECT s, to_csv(struct(s, s)), to_csv(struct(s, 1), map('quoteAll', 'true')), to_csv(struct(s), map('escape', '"', 'nullValue', 'N', 'ignoreLeadingWhiteSpace', 'false'))
FROM VALUES ('a,b'), ('a"b'), ('a\\b'), ('a\\,b'), (' a '), (''), (NULL), ('a\nb'), ('a\n'), ('#a'), (' #') t(s);
--> ["a,b", "\"a,b\",\"a,b\"", "\"a,b\",\"1\"", "\"a,b\""]
--> ["a\"b", "\"a\\\"b\",\"a\\\"b\"", "\"a\\\"b\",\"1\"", "\"a\"\"b\""]
--> ["a\\b", "a\\b,a\\b", "\"a\\\\b\",\"1\"", "a\\b"]
--> ["a\\,b", "\"a\\\\,b\",\"a\\\\,b\"", "\"a\\\\,b\",\"1\"", "\"a\\,b\""]
--> [" a ", "a,a", "\"a\",\"1\"", " a"]
--> ["", "\"\",\"\"", "\"\",\"1\"", "\"\""]
--> [null, ",", "\"\",\"1\"", "N"]
--> ["a\nb", "\"a\nb\",\"a\nb\"", "\"a\nb\",\"1\"", "\"a\nb\""]
--> ["a\n", "\"a\",\"a\"", "\"a\",\"1\"", "\"a\""]
--> ["#a", "\"#a\",#a", "\"#a\",\"1\"", "\"#a\""]
--> [" #", "#,#", "\"#\",\"1\"", " #"]

SELECT to_csv(struct(1e10, 0.00000001, 1.5F, true, x'61ff', DATE'2020-01-02', TIMESTAMP'2020-01-02 03:04:05.123456', TIMESTAMP_NTZ'2020-01-02 03:04:05', INTERVAL 1 DAY)), to_csv(struct(array(1, NULL, 2), map('a', NULL), struct(NULL, DATE'2020-01-02'))), to_csv(struct(NULL)), to_csv(CAST(NULL AS struct<a: int>));
--> ["1.0E10,1E-8,1.5,true,[61 FF],2020-01-02,2020-01-02T03:04:05.123Z,2020-01-02T03:04:05.000,INTERVAL '1' DAY", "\"[1,, 2]\",{a ->},\"{, 2020-01-02}\"", null, null]

SELECT to_csv(struct(DATE'2020-01-02', TIMESTAMP'2020-01-02 03:04:05', 'a|b', array(NULL, 1)), map('dateFormat', 'd MMM', 'timeZone', 'Europe/Oslo', 'sep', '|', 'nullValue', '-'));
--> ["2 Jan|2020-01-02T04:04:05.000+01:00|\"a|b\"|[ -, 1]"]

-- Refusals.
SELECT from_csv('1', 'a int', map('comment', '#'));
--! NOT_SUPPORTED The CSV option comment

SELECT from_csv('1', 'a array<int>');
--! NOT_SUPPORTED from_csv with a field of type array<int>

SELECT from_csv('"a"\\b', 'a string');
--! NOT_SUPPORTED an escape straight after its closing quote

SELECT from_csv('"a" b",c', 'a string, b string');
--> [{"a": "\"a\" b\"", "b": "c"}]

SELECT from_csv('"a" b"', 'a string');
--! NOT_SUPPORTED a blank and more quotes after its closing quote

SELECT to_csv(struct('  ', 1), map('ignoreTrailingWhiteSpace', 'false'));
--> ["\"\",1"]

SELECT to_csv(struct('  ', 1), map('ignoreLeadingWhiteSpace', 'false'));
--! NOT_SUPPORTED to_csv of a field of only blanks
