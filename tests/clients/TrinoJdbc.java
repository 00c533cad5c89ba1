import java.math.BigDecimal;
import java.sql.*;
import java.time.*;
import java.util.*;
import java.util.concurrent.*;

/** Checks Trino's JDBC driver against the server at the URL in the first argument. */
class TrinoJdbc {
  static final String ENDLESS = "SELECT max(sequential_number % 7) FROM TABLE(sequence(1, 10000000000000))";

  public static void main(String[] args) throws Exception {
    for (String more : List.of("", "&explicitPrepare=false")) {
      try (Connection connection = DriverManager.getConnection(args[0] + more)) {
        parameters(connection);
      }
    }
    try (Connection connection = DriverManager.getConnection(args[0])) {
      types(connection);
      metadata(connection);
      manyPrepared(connection);
      transactions(connection, DriverManager.getConnection(args[0]));
      failures(connection);
    }
    System.out.println("done");
  }

  static void same(Object found, Object expected) {
    assert Objects.deepEquals(found, expected) : found + " is not " + expected;
  }

  /** Each row as its chosen columns, joined by spaces. */
  static List<String> lines(ResultSet rows, String... columns) throws SQLException {
    List<String> lines = new ArrayList<>();
    while (rows.next()) {
      StringJoiner line = new StringJoiner(" ");
      for (String column : columns) line.add(rows.getString(column));
      lines.add(line.toString());
    }
    return lines;
  }

  static long number(Connection connection, String query) throws SQLException {
    try (Statement statement = connection.createStatement(); ResultSet rows = statement.executeQuery(query)) {
      rows.next();
      return rows.getLong(1);
    }
  }

  static SQLException failure(Statement statement, String text) {
    try {
      statement.execute(text);
    } catch (SQLException error) {
      return error;
    }
    throw new AssertionError(text + " succeeded");
  }

  static void parameters(Connection connection) throws SQLException {
    Statement statement = connection.createStatement();
    same(statement.executeUpdate("CREATE OR REPLACE TABLE bound (id bigint, note varchar, price decimal(5,2),"
        + " at timestamp(6), raw varbinary, share double, day date)"), 0);
    Object[] values = {Long.MIN_VALUE, "it's \u00e9,=%", new BigDecimal("-0.50"),
        Timestamp.valueOf("2024-01-31 12:00:00.123"), new byte[] {0, -1}, 1.0, java.sql.Date.valueOf("2024-02-29")};
    try (PreparedStatement insert = connection.prepareStatement("INSERT INTO bound VALUES (?, ?, ?, ?, ?, ?, ?)")) {
      for (int i = 0; i < values.length; i++) insert.setObject(i + 1, values[i]);
      insert.addBatch();
      insert.setLong(1, 2);
      insert.setNull(2, Types.VARCHAR);
      insert.addBatch();
      same(insert.executeBatch(), new int[] {1, 1});
    }
    try (PreparedStatement select = connection.prepareStatement("SELECT * FROM bound WHERE id < ? LIMIT ?")) {
      select.setLong(1, 0);
      select.setInt(2, 5);
      ResultSet rows = select.executeQuery();
      assert rows.next();
      for (int i = 0; i < values.length; i++) same(rows.getObject(i + 1), values[i]);
      assert !rows.next();
    }
  }

  static void types(Connection connection) throws SQLException {
    ResultSet rows = connection.createStatement().executeQuery("SELECT * FROM default.every_type ORDER BY id");
    assert rows.next();
    same(rows.getObject("a_real"), 1.5f);
    same(rows.getObject("a_double"), 1.0);
    same(rows.getObject("an_instant", ZonedDateTime.class).toInstant(), Instant.parse("2024-01-31T06:30:00.000001Z"));
    same(rows.getObject("a_row").toString(), "{n=1, s=x}");
    assert rows.next();
    same(rows.getArray("an_array").getArray(), new Object[] {1L, null, Long.MAX_VALUE});
    same(((Map<?, ?>) rows.getObject("a_map")).get(""), 1);
    same(rows.getObject("a_double"), -0.0);
    assert rows.next();
    same(rows.getObject("a_real"), Float.NaN);
    ResultSetMetaData columns = rows.getMetaData();
    while (rows.next()) {
      for (int i = 1; i <= columns.getColumnCount(); i++) rows.getString(i);
    }
    rows = connection.createStatement().executeQuery("SELECT INTERVAL '-1-2' YEAR TO MONTH AS y,"
        + " INTERVAL '1 02:03:04.005' DAY TO SECOND AS d, JSON '[1]' AS j, NULL AS n, ROW(TINYINT '1') AS r,"
        + " MAP(ARRAY[1e0], ARRAY[CAST('a' AS char(2))]) AS m");
    same(lines(rows, "y", "d", "j", "n", "m"), List.of("-1-2 1 02:03:04.005 [1] null {1.0=a }"));
  }

  static void metadata(Connection connection) throws SQLException {
    DatabaseMetaData about = connection.getMetaData();
    same(about.getUserName(), "admin");
    assert about.getDatabaseMajorVersion() > 400;
    assert lines(about.getCatalogs(), "TABLE_CAT").contains("lakehouse");
    same(lines(about.getSchemas("lakehouse", "s%"), "TABLE_SCHEM"), List.of("sales"));
    same(lines(about.getTables("lakehouse", "sales", "o%", new String[] {"TABLE"}), "TABLE_NAME"), List.of("orders"));
    same(lines(about.getColumns(null, "sales", "orders", null), "COLUMN_NAME", "DATA_TYPE", "TYPE_NAME"),
        List.of("id -5 bigint", "region 12 varchar", "amount 3 decimal(10,2)"));
    same(lines(about.getTableTypes(), "TABLE_TYPE"), List.of("TABLE", "VIEW"));
    assert lines(about.getTypeInfo(), "TYPE_NAME").contains("bigint");
    assert !about.getPrimaryKeys("lakehouse", "sales", "orders").next();
    assert !about.getProcedures(null, null, null).next();
    try (PreparedStatement select = connection.prepareStatement("SELECT amount FROM orders WHERE id = ?")) {
      same(select.getMetaData().getScale(1), 2);
      same(select.getParameterMetaData().getParameterCount(), 1);
    }
    connection.createStatement().execute("USE default");
    same(connection.getSchema(), "default");
    connection.setSchema("sales");
  }

  /** The driver sends all that are open with each statement. */
  static void manyPrepared(Connection connection) throws SQLException {
    List<PreparedStatement> open = new ArrayList<>();
    for (int i = 0; i < 260; i++) open.add(connection.prepareStatement("SELECT " + i + " AS n"));
    same(lines(open.get(7).executeQuery(), "n"), List.of("7"));
    for (PreparedStatement statement : open) statement.close();
  }

  static void transactions(Connection connection, Connection other) throws SQLException {
    String count = "SELECT count(*) FROM bound";
    connection.setAutoCommit(false);
    same(number(connection, count), 2L);
    same(other.createStatement().executeUpdate("DELETE FROM bound WHERE id = 2"), 1);
    same(failure(connection.createStatement(), "DELETE FROM bound").getErrorCode(), 13);
    same(number(connection, count), 2L);
    connection.rollback();
    same(number(connection, count), 1L);
    connection.commit();
    connection.setAutoCommit(true);
  }

  static void failures(Connection connection) throws Exception {
    Statement statement = connection.createStatement();
    SQLException missing = failure(statement, "SELECT * FROM missing");
    same(missing.getErrorCode(), 46);
    assert missing.getMessage().contains("line 1:15:") : missing;

    Future<SQLException> running = CompletableFuture.supplyAsync(() -> failure(statement, ENDLESS));
    String state = "SELECT count(*) FROM system.runtime.queries WHERE query = '" + ENDLESS + "' AND state = ";
    await(connection, state + "'RUNNING'");
    statement.cancel();
    running.get(60, TimeUnit.SECONDS);
    await(connection, state + "'FAILED'");
  }

  static void await(Connection connection, String count) throws Exception {
    for (int tries = 0; number(connection, count) == 0; tries++) {
      assert tries < 600 : count;
      Thread.sleep(100);
    }
  }
}
