-- Logarithms follow IEEE 754.
SELECT x, ln(x), log2(x), log10(x), log(x, 1), sign(x), truncate(x), is_finite(x), is_infinite(x)
FROM (VALUES 0e0, 1e0, -2.5e0, infinity(), nan(), NULL) t(x);
--> [0.0, "-Infinity", "-Infinity", "-Infinity", -0.0, 0.0, 0.0, true, false]
--> [1.0, 0.0, 0.0, 0.0, "NaN", 1.0, 1.0, true, false]
--> [-2.5, "NaN", "NaN", "NaN", "NaN", -1.0, -2.0, true, false]
--> ["Infinity", "Infinity", "Infinity", "Infinity", 0.0, 1.0, "Infinity", false, true]
--> ["NaN", "NaN", "NaN", "NaN", "NaN", "NaN", "NaN", false, false]
--> [null, null, null, null, null, null, null, null, null]

SELECT round(atan2(-0e0, -1), 6), cbrt(27), degrees(pi()), exp(0), round(e(), 6);
--> [-3.141593, 3.0, 180.0, 1.0, 2.718282]

-- truncate makes an integer a decimal, and NULL is the narrowest number.
SELECT x, truncate(x), truncate(x, 1), truncate(x, -1), truncate(x, -40), sign(x)
FROM (VALUES 0.0, 19.99, -19.99) t(x);
--> ["0.00", "0", "0.00", "0.00", "0.00", "0"]
--> ["19.99", "19", "19.90", "10.00", "0.00", "1"]
--> ["-19.99", "-19", "-19.90", "-10.00", "0.00", "-1"]

SELECT typeof(truncate(5)), typeof(truncate(0.5)), typeof(sign(1.5)), typeof(sign(NULL)),
       typeof(abs(NULL)), typeof(round(NULL));
--> ["decimal(10,0)", "decimal(1,0)", "decimal(1,0)", "tinyint", "tinyint", "tinyint"]

SELECT truncate(1.55e0, 1);
--! TYPE_MISMATCH Argument 1 of truncate must be a decimal, not double.

SELECT round(5, -19);
--! OVERFLOW Arithmetic overflow: the result does not fit in int.

-- Shifts keep the type, and shift every bit out at 64.
SELECT n, bitwise_left_shift(TINYINT '-77', n), bitwise_right_shift(TINYINT '-77', n),
       bitwise_right_shift_arithmetic(-77, n), bitwise_right_shift(BIGINT '-77', n)
FROM (VALUES 0, 1, 8, 64, -1, NULL) t(n);
--> [0, -77, -77, -77, -77]
--> [1, 102, 89, -39, 9223372036854775769]
--> [8, 0, 0, -1, 72057594037927935]
--> [64, 0, 0, -1, 0]
--> [-1, 0, 0, -1, 1]
--> [null, null, null, null, null]

SELECT bitwise_and(12, 10), bitwise_or(12, 10), bitwise_xor(12, 10), bitwise_not(12),
       bit_count(-7, 8), bit_count(-7, 64);
--> [8, 14, 6, -13, 6, 62]

SELECT bit_count(128, 8);
--! INVALID_ARGUMENT 128 does not fit in 8 bits.

-- Other bases.
SELECT to_base(-255, 16), from_base('-fF', 16), from_base('+11', 2);
--> ["-ff", -255, 3]

SELECT from_base('8000000000000000', 16);
--! INVALID_ARGUMENT '8000000000000000' is not a bigint in base 16.

SELECT to_base(-9223372036854775807 - 1, 2);
--! OVERFLOW does not fit in varchar(64)

SELECT to_base(1, 37);
--! INVALID_ARGUMENT A radix must be from 2 to 36, not 37.

-- A bucket includes its lower end.
SELECT x, width_bucket(x, 0, 4, 2), width_bucket(x, 4, 0, 2), width_bucket(x, ARRAY[0, 1, 4])
FROM (VALUES -1, 0, 2, 4, NULL) t(x);
--> [-1, 0, 3, 0]
--> [0, 1, 2, 1]
--> [2, 2, 1, 2]
--> [4, 3, 0, 3]
--> [null, null, null, null]

SELECT width_bucket(1, 2, 2, 1);
--! INVALID_ARGUMENT width_bucket needs a value that is not NaN, two different finite bounds and a

SELECT width_bucket(1, ARRAY[3, 2]);
--! INVALID_ARGUMENT The bounds of width_bucket must be finite and in ascending order.

-- Distributions.
SELECT p, round(inverse_normal_cdf(1, 2, p), 11), round(normal_cdf(0, 1, p), 12),
       round(beta_cdf(2, 5, p), 12), round(inverse_beta_cdf(2, 5, p), 12)
FROM (VALUES 0.001, 0.5, 0.95) t(p);
--> ["0.001", -5.18046461234, 0.500398942214, 1.4960045e-05, 0.008255493092]
--> ["0.500", 1.0, 0.691462461274, 0.890625, 0.264449983295]
--> ["0.950", 4.2897072539, 0.828943873692, 0.999998203125, 0.581803409378]

SELECT normal_cdf(0, 0, 1);
--! INVALID_ARGUMENT The standard deviation must be positive.

SELECT beta_cdf(1, 1, 2);
--! INVALID_ARGUMENT A beta distribution needs a positive a and b, and a value from 0 to 1.

SELECT wilson_interval_lower(3, 10, 1.96), wilson_interval_upper(3, 10, 1.96);
--> [0.10778928748621182, 0.6032267800204347]

SELECT wilson_interval_lower(3, 2, 1);
--! INVALID_ARGUMENT A Wilson interval needs at least one trial, from 0 to that many successes, and

SELECT cosine_similarity(MAP(ARRAY['a', 'b'], ARRAY[3, 4]), MAP(ARRAY['b', 'c'], ARRAY[3, 4])),
       cosine_similarity(MAP(ARRAY['a'], ARRAY[NULL]), MAP(ARRAY['a'], ARRAY[1]));
--> [0.48, null]

-- The upper bound of random is never drawn.
SELECT random(1), random(-6, -5), typeof(rand(TINYINT '3')), random() < 1;
--> [0, -6, "tinyint", true]

SELECT random(0);
--! INVALID_ARGUMENT The upper bound of random must be greater than 0, but is 0.

-- Numbers for people.
SELECT n, format_number(n)
FROM (VALUES 999, 1125, 12345, 999999, -123456, 9223372036854775807) t(n);
--> [999, "999"]
--> [1125, "1.13K"]
--> [12345, "12.3K"]
--> [999999, "1000K"]
--> [-123456, "-123.46K"]
--> [9223372036854775807, "9223Q"]

SELECT format_number(1.9), parse_data_size('2.3MB'), parse_data_size('.5kB'),
       parse_data_size('1YB');
--> ["1", "2411724", "512", "1208925819614629174706176"]

SELECT parse_data_size('1KB');
--! INVALID_ARGUMENT '1KB' is not a data size, such as '2.3MB'.

-- Beside a decimal, NULL has one digit.
SELECT typeof(1.5 * NULL), typeof(1.5 / NULL);
--> ["decimal(3,1)", "decimal(2,1)"]
