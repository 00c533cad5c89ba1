-- Text, and which argument goes where.
SELECT format_string('%2$s %s %<S %s|%5s|%-5s|%.2s|%%|%5%%n', 'é', 'ß', 'abc', 'abc', 'abc'), printf('plain'), format_string(NULL, 1), format_string('%.3s|%3s', '😀😀', '😀');
--> ["ß é É ß|  abc|abc  |ab|%|    %\n", "plain", null, "😀?| 😀"]

SELECT format_string('%s|%<d|%<.2f|%<b|%<6S|%<c', NULL), format_string('%b %B %b', 'x', false, 0), format_string('%s %s %s %s', true, 1.50, 0.00000001, 1e10), format_string('%c%C', 128512, 233);
--> ["null|null|nu|false|  NULL|null", "true FALSE true", "true 1.50 1E-8 1.0E10", "😀É"]

SELECT format_string(f, 7) FROM VALUES ('%d'), ('%03d'), (''), (NULL) t(f);
--> ["7"]
--> ["007"]
--> [""]
--> [null]

-- Dates and timestamps reach Java as numbers.
SELECT format_string('%s %<d %s %s %s', DATE'2020-01-02', TIMESTAMP'2020-01-02 03:04:05', INTERVAL 1 DAY, INTERVAL 2 YEAR);
--> ["18263 18263 1577934245000000 86400000000 24"]

-- Integers.
SELECT n, format_string('%d|%<,d|%<+08d|%<(,12d|%<(08d|%< d|%<-6d|%<x|%<#012X|%<#o|%<,012d', n)
FROM VALUES (0), (1234567), (-42), (-2147483648) t(n);
--> [0, "0|0|+0000000|           0|00000000| 0|0     |0|0X0000000000|00|000000000000"]
--> [1234567, "1234567|1,234,567|+1234567|   1,234,567|01234567| 1234567|1234567|12d687|0X000012D687|04553207|0001,234,567"]
--> [-42, "-42|-42|-0000042|        (42)|(000042)|-42|-42   |ffffffd6|0X00FFFFFFD6|037777777726|-00000000042"]
--> [-2147483648, "-2147483648|-2,147,483,648|-2147483648|(2,147,483,648)|(2147483648)|-2147483648|-2147483648|80000000|0X0080000000|020000000000|-2,147,483,648"]

SELECT format_string('%x %x %x %d', -1Y, -1S, -1L, -9223372036854775808L);
--> ["ff ffff ffffffffffffffff -9223372036854775808"]

-- Doubles round half up from their shortest digits.
SELECT format_string('%f|%<.0f|%<#.0f|%<,.2f|%<+012.1f|%<(.2f|%<e|%<.0e|%<012.2E|%<g|%<.2g|%<,.10g|%<a', x)
FROM VALUES (0D), (-0.0D), (0.125D), (1.005D), (0.5D), (-999.996D), (1234567.891D), (1e-5), (0.00009999999D), (0.004D), (1e22), (double('nan')), (double('-inf')) t(x);
--> ["0.000000|0|0.|0.00|+000000000.0|0.00|0.000000e+00|0e+00|00000.00E+00|0.00000|0.0|0.000000000|0x0.0p0"]
--> ["-0.000000|-0|-0.|-0.00|-000000000.0|(0.00)|-0.000000e+00|-0e+00|-0000.00E+00|-0.00000|-0.0|-0.000000000|-0x0.0p0"]
--> ["0.125000|0|0.|0.13|+000000000.1|0.13|1.250000e-01|1e-01|00001.25E-01|0.125000|0.13|0.1250000000|0x1.0p-3"]
--> ["1.005000|1|1.|1.01|+000000001.0|1.01|1.005000e+00|1e+00|00001.01E+00|1.00500|1.0|1.005000000|0x1.0147ae147ae14p0"]
--> ["0.500000|1|1.|0.50|+000000000.5|0.50|5.000000e-01|5e-01|00005.00E-01|0.500000|0.50|0.5000000000|0x1.0p-1"]
--> ["-999.996000|-1000|-1000.|-1,000.00|-000001000.0|(1000.00)|-9.999960e+02|-1e+03|-0001.00E+03|-999.996|-1.0e+03|-999.9960000|-0x1.f3ff7ced91687p9"]
--> ["1234567.891000|1234568|1234568.|1,234,567.89|+001234567.9|1234567.89|1.234568e+06|1e+06|00001.23E+06|1.23457e+06|1.2e+06|1,234,567.891|0x1.2d687e4189375p20"]
--> ["0.000010|0|0.|0.00|+000000000.0|0.00|1.000000e-05|1e-05|00001.00E-05|1.00000e-05|1.0e-05|1.000000000e-05|0x1.4f8b588e368f1p-17"]
--> ["0.000100|0|0.|0.00|+000000000.0|0.00|9.999999e-05|1e-04|00001.00E-04|0.000100000|0.00010|9.999999000e-05|0x1.a36e2bf21436ap-14"]
--> ["0.004000|0|0.|0.00|+000000000.0|0.00|4.000000e-03|4e-03|00004.00E-03|0.00400000|0.0040|0.004000000000|0x1.0624dd2f1a9fcp-8"]
--> ["10000000000000000000000.000000|10000000000000000000000|10000000000000000000000.|10,000,000,000,000,000,000,000.00|+10000000000000000000000.0|10000000000000000000000.00|1.000000e+22|1e+22|00001.00E+22|1.00000e+22|1.0e+22|1.000000000e+22|0x1.0f0cf064dd592p73"]
--> ["NaN|NaN|NaN|NaN|         NaN|NaN|NaN|NaN|         NAN|NaN|NaN|NaN|NaN"]
--> ["-Infinity|-Infinity|-Infinity|-Infinity|   -Infinity|(Infinity)|-Infinity|-Infinity|   -INFINITY|-Infinity|-Infinity|-Infinity|-Infinity"]

SELECT format_string('%.20f %.10f %<s', 0.1D, 0.1F);
--> ["0.10000000000000000000 0.1000000015 0.1"]

-- What Java rejects.
SELECT format_string('%d', 'a');
--! INVALID_ARGUMENT In the format '%d', %d cannot take a value of type string.

SELECT format_string('%f', 1);
--! INVALID_ARGUMENT In the format '%f', %f cannot take a value of type int.

SELECT format_string('%.2f', 1.505);
--! INVALID_ARGUMENT In the format '%.2f', %.2f cannot take a value of type decimal(4,3).

SELECT format_string('%s %s', 1);
--! INVALID_ARGUMENT In the format '%s %s', %s has no argument.

SELECT format_string('%q', 1);
--! INVALID_ARGUMENT In the format '%q', %q is not a conversion.

SELECT format_string('100%');
--! INVALID_ARGUMENT In the format '100%', % is not a conversion.

SELECT format_string('%-d', 1);
--! INVALID_ARGUMENT In the format '%-d', %-d needs a width.

SELECT format_string('%05s', 'a');
--! INVALID_ARGUMENT In the format '%05s', %05s cannot have those flags.

SELECT format_string('%.2d', 1);
--! INVALID_ARGUMENT In the format '%.2d', %.2d cannot have a precision.

SELECT format_string('%+x', 1);
--! INVALID_ARGUMENT In a format, %+x cannot have a flag for the sign.

SELECT format_string('%0$s', 1);
--! INVALID_ARGUMENT In the format '%0$s', %0$s must count arguments from 1.

SELECT format_string('%<s', 1);
--! INVALID_ARGUMENT In the format '%<s', %<s has no argument before it.

SELECT format_string('%c', 65L);
--! INVALID_ARGUMENT In the format '%c', %c cannot take a value of type bigint.

-- Refusals.
SELECT format_string('%h', 1);
--! NOT_SUPPORTED %h is not supported

SELECT format_string('%tY', TIMESTAMP'2020-01-02 03:04:05');
--! NOT_SUPPORTED %tY of a number of milliseconds

SELECT format_string('%s', array(1));
--! NOT_SUPPORTED format_string of a value of type array<int>

-- Java gives the smallest doubles two digits.
SELECT format_string('%e %.1e %s', 4.9E-324D, 1E-323D, 1E-320D);
--> ["4.900000e-324 9.9e-324 1.0E-320"]
