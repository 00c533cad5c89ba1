SHOW SESSION LIKE 'max%';
--: Name varchar, Value varchar, Default varchar, Type varchar, Description varchar
--> ["max_recursion_depth", "10", "10", "integer", "How many steps a recursive query may take"]

SET SESSION max_recursion_depth = 20;

WITH RECURSIVE t(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM t WHERE n < 15) SELECT max(n) FROM t;
--> [15]

RESET SESSION max_recursion_depth;

WITH RECURSIVE t(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM t WHERE n < 15) SELECT max(n) FROM t;
--! INVALID_ARGUMENT limit of 10 levels

SET SESSION query_max_run_time = '1.5m';

SHOW SESSION LIKE 'query%';
--> ["query_max_run_time", "90s", "", "varchar", "The time limit of each statement on a server, up to the server's maximum"]

SET SESSION query_max_run_time = '90';
--! INVALID_ARGUMENT such as '30s'

SET SESSION query_max_run_time = '-1s';
--! INVALID_ARGUMENT such as '30s'

SET SESSION time_zone_id = 'Asia/Tokyo';

SELECT current_timezone();
--> ["Asia/Tokyo"]

RESET SESSION time_zone_id;

SELECT current_timezone();
--> ["UTC"]

RESET SESSION task_concurrency;
--! NOT_SUPPORTED task_concurrency

RESET SESSION AUTHORIZATION;
--! NOT_SUPPORTED
