import java.math.BigDecimal;
import java.sql.*;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.TimeZone;
import java.util.UUID;

/** What an application does with pgJDBC. Takes the URL, and the admin's token in TARN_TOKEN. */
class PgJdbc {
  interface Action {
    void run() throws SQLException;
  }

  static String url;

  public static void main(String[] args) throws Exception {
    url = args[0];
    TimeZone.setDefault(TimeZone.getTimeZone("GMT+05:30"));
    try (Connection connection = connect("")) {
      values(connection);
      batches(connection);
      transactions(connection);
      changedTable(connection);
      metadata(connection);
      cancelling(connection);
    }
    for (String options : List.of("?preferQueryMode=simple", "?prepareThreshold=-1", "?autosave=always")) {
      try (Connection connection = connect(options);
          PreparedStatement query =
              connection.prepareStatement("SELECT amount FROM sales.orders WHERE id = ? AND region = ?")) {
        connection.setAutoCommit(false);
        query.setInt(1, 3);
        query.setString(2, "US");
        same(List.of("7.25"), rows(query.executeQuery()));
      }
    }
    refused("28P01", () -> DriverManager.getConnection(url, "admin", "tarn_wrong"));
    System.out.println("done");
  }

  static Connection connect(String options) throws SQLException {
    return DriverManager.getConnection(url + options, "admin", System.getenv("TARN_TOKEN"));
  }

  static void values(Connection connection) throws SQLException {
    same(List.of("2024-01-01 05:30:00+05:30"),
        rows(connection, "SELECT TIMESTAMP '2024-01-01 00:00:00 UTC'"));
    run(connection, "CREATE TABLE typed (b boolean, n bigint, f double, d decimal(10,3), s varchar, "
        + "x varbinary, u uuid, day date, t time(6), ts timestamp(6), tz timestamp(6) with time zone, "
        + "a array(integer), nothing date)");
    Object[] values = {true, Long.MIN_VALUE, 0.1, new BigDecimal("-12.050"), "é'\\", new byte[] {0, -1},
        UUID.randomUUID(), Date.valueOf("2024-02-29"), Time.valueOf("01:02:03"),
        Timestamp.valueOf("2024-01-31 12:00:00.000001"), Timestamp.valueOf("2024-01-31 02:00:00"),
        new Integer[] {1, null}, null};
    try (PreparedStatement insert =
        connection.prepareStatement("INSERT INTO typed VALUES (" + "?, ".repeat(12) + "?)")) {
      for (int i = 0; i < values.length; ++i) insert.setObject(i + 1, values[i]);
      same("date", insert.getParameterMetaData().getParameterTypeName(8));
      same(1, insert.executeUpdate());
    }
    try (PreparedStatement query =
        connection.prepareStatement("SELECT * FROM typed WHERE ts = ? AND tz = ?")) {
      query.setObject(1, LocalDateTime.parse("2024-01-31T12:00:00.000001"));
      query.setObject(2, OffsetDateTime.parse("2024-01-30T20:30:00Z"));
      same(3, query.getMetaData().getScale(4));
      // After five runs the driver prepares it on the server, and asks for binary values.
      for (int round = 0; round < 7; ++round) {
        ResultSet row = query.executeQuery();
        same(true, row.next());
        for (int i = 0; i < values.length; ++i) {
          Object value = row.getObject(i + 1);
          same(values[i], value instanceof Array array ? array.getArray() : value);
        }
      }
    }
    ResultSet nested = connection.createStatement().executeQuery("SELECT MAP(ARRAY['k'], ARRAY[1])");
    same("json", nested.getMetaData().getColumnTypeName(1));
    same(List.of("{\"k\":1}"), rows(nested));
  }

  static void batches(Connection connection) throws SQLException {
    run(connection, "CREATE TABLE batch (n integer NOT NULL)");
    PreparedStatement insert = connection.prepareStatement("INSERT INTO batch VALUES (?)");
    for (int n = 1; n <= 600; ++n) add(insert, n);
    same(600, Arrays.stream(insert.executeBatch()).sum());
    same(List.of("true"), rows(connection, "SELECT CAST(count(*) <= 4 AS varchar) FROM \"batch$snapshots\""));

    // The driver's counts must say which rows stand, also where it has split the batch.
    for (int n = 1; n <= 300; ++n) add(insert, n == 290 ? null : -n);
    int[] counts = ((BatchUpdateException) refused("23502", insert::executeBatch)).getUpdateCounts();
    long written = Arrays.stream(counts).filter(count -> count == 1).count();
    same(List.of("" + written), rows(connection, "SELECT count(*) FROM batch WHERE n < 0"));

    PreparedStatement delete = connection.prepareStatement("DELETE FROM batch WHERE n > 0 AND n <= ?");
    add(delete, 2);
    add(delete, 5);
    counts = ((BatchUpdateException) refused("0A000", delete::executeBatch)).getUpdateCounts();
    same(new int[] {Statement.EXECUTE_FAILED, Statement.EXECUTE_FAILED}, counts);
    run(connection, "SET commit_each_write = on");
    add(delete, 2);
    add(delete, 5);
    same(new int[] {2, 3}, delete.executeBatch());

    Statement mixed = connection.createStatement();
    mixed.addBatch("INSERT INTO batch VALUES 1000");
    mixed.addBatch("DELETE FROM nope");
    same(true, refused("08007", mixed::executeBatch).getMessage().contains("Not rolled back: 1 write"));
    same(List.of("1000"), rows(connection, "SELECT max(n) FROM batch"));
    run(connection, "RESET commit_each_write");
  }

  static void add(PreparedStatement statement, Integer value) throws SQLException {
    statement.setObject(1, value, Types.INTEGER);
    statement.addBatch();
  }

  static void transactions(Connection connection) throws SQLException {
    connection.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
    same(Connection.TRANSACTION_REPEATABLE_READ, connection.getTransactionIsolation());
    connection.setAutoCommit(false);
    try (Statement cursor = connection.createStatement()) {
      cursor.setFetchSize(10);
      ResultSet boundless = cursor.executeQuery("SELECT * FROM TABLE(sequence(1, 1000000000000000))");
      for (int n = 0; n < 25; ++n) same(true, boundless.next());
      same(List.of("3"), rows(connection, "SELECT count(*) FROM sales.orders"));
      same(true, boundless.next());
    }
    Savepoint savepoint = connection.setSavepoint();
    refused("0A000", () -> run(connection, "DELETE FROM sales.orders"));
    refused("25P02", () -> run(connection, "SELECT 1"));
    connection.rollback(savepoint);
    same(List.of("3"), rows(connection, "SELECT count(*) FROM sales.orders"));
    connection.commit();
    connection.setAutoCommit(true);
  }

  static void changedTable(Connection connection) throws SQLException {
    run(connection, "CREATE TABLE widened AS SELECT 7 AS n");
    PreparedStatement query = connection.prepareStatement("SELECT * FROM widened");
    for (int round = 0; round < 7; ++round) same(List.of("7"), rows(query.executeQuery()));
    run(connection, "ALTER TABLE widened ALTER COLUMN n SET DATA TYPE bigint");
    same(List.of("7"), rows(query.executeQuery()));

    run(connection, "CREATE OR REPLACE TABLE widened AS SELECT 1 AS a, 2 AS b");
    for (int round = 0; round < 7; ++round) same(List.of("1"), rows(query.executeQuery(), "a"));
    run(connection, "CREATE OR REPLACE TABLE widened AS SELECT b, a FROM widened");
    same(List.of("1"), rows(query.executeQuery(), "a"));
  }

  static void metadata(Connection connection) throws SQLException {
    same(true, connection.isValid(30));
    same("lakehouse", connection.getCatalog());
    connection.setSchema("sales");
    same("sales", connection.getSchema());
    DatabaseMetaData meta = connection.getMetaData();
    same(16, meta.getDatabaseMajorVersion());
    same(true, rows(meta.getCatalogs(), "TABLE_CAT").contains("lakehouse"));
    same(true, rows(meta.getSchemas(), "TABLE_SCHEM").containsAll(List.of("default", "sales")));
    same(List.of("orders TABLE"), rows(meta.getTables(null, "sales", "%", null), "TABLE_NAME", "TABLE_TYPE"));
    same(List.of("id int8 19", "region text 2147483647", "amount numeric 10"),
        rows(meta.getColumns(null, "sales", "orders", "%"), "COLUMN_NAME", "TYPE_NAME", "COLUMN_SIZE"));
    same(List.of(), rows(meta.getPrimaryKeys(null, "sales", "orders")));
    same(true, rows(meta.getTypeInfo(), "TYPE_NAME").contains("numeric"));
  }

  static void cancelling(Connection connection) throws SQLException {
    Statement statement = connection.createStatement();
    statement.setQueryTimeout(1);
    refused("57014",
        () -> statement.execute("SELECT sum(n % 7) FROM TABLE(sequence(1, 1000000000000000)) t(n)"));
    same(List.of("1"), rows(connection, "SELECT 1"));
  }

  static void run(Connection connection, String sql) throws SQLException {
    connection.createStatement().execute(sql);
  }

  static List<String> rows(Connection connection, String sql) throws SQLException {
    return rows(connection.createStatement().executeQuery(sql));
  }

  /** The named columns of each row, or else its first. */
  static List<String> rows(ResultSet result, String... columns) throws SQLException {
    List<String> rows = new ArrayList<>();
    while (result.next()) {
      List<String> cells = new ArrayList<>();
      for (String column : columns) cells.add(result.getString(column));
      rows.add(columns.length == 0 ? result.getString(1) : String.join(" ", cells));
    }
    return rows;
  }

  static void same(Object expected, Object found) {
    if (Objects.deepEquals(expected, found)) return;
    throw new AssertionError("Expected and found: " + Arrays.deepToString(new Object[] {expected, found}));
  }

  static SQLException refused(String state, Action action) {
    try {
      action.run();
    } catch (SQLException error) {
      if (!state.equals(error.getSQLState())) throw new AssertionError("Expected " + state, error);
      return error;
    }
    throw new AssertionError("Expected " + state);
  }
}
