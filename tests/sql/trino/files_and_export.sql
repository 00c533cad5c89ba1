COPY (SELECT * FROM (VALUES (1, 'a'), (2, 'b')) t(id, name)) TO 'Out/Rows.csv' (DELIMITER ';');
--> [2]

SELECT f.name FROM csv."Out/*.csv" WITH (header = true, inferSchema = true, delimiter = ';') AS f WHERE id > 1;
--> ["b"]

PREPARE copy_one FROM COPY (SELECT ? AS n) TO 'one.json';
EXECUTE copy_one USING 5;
--> [1]

SELECT n FROM json."one.json";
--> [5]
