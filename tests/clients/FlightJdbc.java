import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.sql.*;
import java.util.ArrayList;
import java.util.List;

/** Run by test_flight_jdbc.py, with the server's port as its argument. */
class FlightJdbc {
  static String url;

  static Connection connect(String options) throws SQLException {
    return DriverManager.getConnection(url + "&token=" + System.getenv("TARN_TOKEN") + options);
  }

  /** Rows apart by "; " and values by ",": of the named columns, or of all. */
  static String text(ResultSet result, String... columns) throws SQLException {
    List<String> rows = new ArrayList<>();
    try (result) {
      while (result.next()) {
        List<String> values = new ArrayList<>();
        for (String column : columns) values.add(result.getString(column));
        for (int i = 1; columns.length == 0 && i <= result.getMetaData().getColumnCount(); ++i) {
          boolean instant = result.getMetaData().getColumnType(i) == Types.TIMESTAMP_WITH_TIMEZONE;
          values.add(String.valueOf(instant ? result.getTimestamp(i) : result.getObject(i)));
        }
        rows.add(String.join(",", values));
      }
    }
    return String.join("; ", rows);
  }

  static void same(Object got, Object expected) {
    assert got.equals(expected) : "Got " + got + ", not " + expected;
  }

  static void fails(String message, AutoCloseable action) {
    try {
      action.close();
    } catch (Exception error) {
      assert error.toString().contains(message) : error;
      return;
    }
    throw new AssertionError("No failure with " + message);
  }

  static void updates(Connection connection, Statement statement) throws SQLException {
    same(statement.executeUpdate("CREATE TABLE t (id INT NOT NULL, price DECIMAL(5,2))"), 0);
    same(statement.executeUpdate("INSERT INTO t VALUES (1, 1.50), (2, NULL)"), 2);
    statement.execute("INSERT INTO t VALUES (3, 3)");
    try (PreparedStatement insert = connection.prepareStatement("INSERT INTO t (id) VALUES (?)")) {
      insert.setInt(1, 4);
      same(insert.executeUpdate(), 1);
      insert.setLong(1, (1L << 32) + 5);
      fails("OVERFLOW", insert::executeUpdate);
    }
    try (PreparedStatement insert = connection.prepareStatement("INSERT INTO t (id) VALUES (?)")) {
      insert.setInt(1, 5);
      insert.execute();
    }
    same(statement.executeUpdate("DELETE FROM t WHERE id = 2"), 1);
    same(text(statement.executeQuery("SELECT * FROM t ORDER BY id")), "1,1.50; 3,3.00; 4,null; 5,null");
    same(text(statement.executeQuery("SHOW TABLES LIKE 't'"), "tableName"), "t");
    try (PreparedStatement select = connection.prepareStatement("SELECT date_add(DATE '2024-02-28', ?)")) {
      select.setInt(1, 2);
      same(text(select.executeQuery()), "2024-03-01");
    }
    fails("TABLE_NOT_FOUND", () -> statement.executeQuery("SELECT * FROM missing"));
  }

  static void batches(Connection connection, Statement statement) throws SQLException {
    statement.execute(
        "CREATE TABLE batched (id BIGINT, s STRING, d DECIMAL(5,2), f FLOAT, b BOOLEAN, day DATE,"
            + " t TIME, ts TIMESTAMP_NTZ, at TIMESTAMP, raw BINARY, u UUID)");
    Timestamp moment = Timestamp.valueOf("2024-01-31 12:00:00.123");
    try (var insert = connection.prepareStatement("INSERT INTO batched VALUES (?,?,?,?,?,?,?,?,?,?,?)")) {
      for (int i = 0; i < 100; ++i) {
        insert.setInt(1, i);
        insert.setString(2, i == 0 ? null : "it's " + i);
        insert.setBigDecimal(3, new BigDecimal("-1.25"));
        insert.setFloat(4, 0.1f);
        insert.setBoolean(5, true);
        insert.setDate(6, Date.valueOf("2024-02-29"));
        insert.setTime(7, Time.valueOf("23:59:58"));
        insert.setTimestamp(8, moment);
        insert.setTimestamp(9, moment);
        insert.setBytes(10, new byte[] {0, -1});
        insert.setString(11, "12345678-9abc-def0-8123-456789abcdef");
        insert.addBatch();
      }
      same(insert.executeBatch()[0], 100);
    }
    same(text(statement.executeQuery("SELECT count(*) FROM default.batched.snapshots")), "1");
    String sql =
        "SELECT concat_ws('|', s, d, f, b, day, t, ts, at, hex(raw), CAST(u AS STRING)) AS v, ts, at"
            + " FROM batched WHERE id = ? AND f = ? AND ts = ? LIMIT ?";
    try (PreparedStatement select = connection.prepareStatement(sql)) {
      same(select.getMetaData().getColumnCount(), 3);
      select.setInt(1, 7);
      select.setFloat(2, 0.1f);
      select.setTimestamp(3, moment);
      select.setInt(4, 1);
      ResultSet row = select.executeQuery();
      assert row.next();
      same(
          row.getString("v"),
          "it's 7|-1.25|0.1|true|2024-02-29|23:59:58|2024-01-31 12:00:00.123|2024-01-31 12:00:00.123"
              + "|00FF|12345678-9abc-def0-8123-456789abcdef");
      same(List.of(row.getTimestamp("ts"), row.getTimestamp("at")), List.of(moment, moment));
      select.setInt(1, 100);
      same(text(select.executeQuery()), "");
    }
  }

  static void types(Statement statement) throws SQLException {
    String rare = "SELECT NULL, INTERVAL '14' MONTH, INTERVAL '1.5' SECOND, named_struct('a', 1, 'a', 2)";
    same(text(statement.executeQuery(rare)), "null,P14M PT0S,PT1.5S,{\"a\":1,\"a_1\":2}");
    String all = text(statement.executeQuery("SELECT * FROM every_type ORDER BY id"));
    for (String edge : List.of("-9223372036854775808", "4.9E-324", "[[1,2],[],null,[null]]")) {
      assert all.contains(edge) : all;
    }
    ResultSet row = statement.executeQuery("SELECT a_uuid FROM every_type WHERE id = 2");
    assert row.next();
    same(java.util.HexFormat.of().formatHex(row.getBytes(1)), "123456789abcdef08123456789abcdef");
    ResultSet many = statement.executeQuery("SELECT id, repeat('x', 100) FROM range(100000)");
    long count = 0;
    while (many.next()) same(many.getLong(1), count++);
    same(count, 100000L);
  }

  static void metadata(DatabaseMetaData meta) throws Exception {
    same(meta.getDatabaseProductName(), "Tarn");
    same(meta.getIdentifierQuoteString(), "`");
    assert text(meta.getCatalogs()).contains("lakehouse");
    same(text(meta.getSchemas("lakehouse", "sal%"), "TABLE_CATALOG", "TABLE_SCHEM"), "lakehouse,sales");
    same(text(meta.getTableTypes()), "TABLE; VIEW");
    same(text(meta.getTables(null, "sales", "%", new String[] {"TABLE"}), "TABLE_NAME"), "orders");
    same(
        text(meta.getColumns("lakehouse", "default", "t", "%"),
            "COLUMN_NAME", "TYPE_NAME", "DATA_TYPE", "COLUMN_SIZE", "IS_NULLABLE"),
        "id,int,4,10,NO; price,decimal(5,2),3,5,YES");
    assert text(meta.getColumns(null, null, "every_type", null), "COLUMN_NAME").endsWith("a_map; a_row");
    same(text(meta.getPrimaryKeys(null, null, "t")) + text(meta.getImportedKeys(null, null, "t")), "");
    same(text(meta.getExportedKeys(null, null, "t")), "");
    same(text(meta.getCrossReference(null, null, "t", null, null, "t")), "");
    // The driver fails on any item that the server does not give.
    for (Method method : meta.getClass().getDeclaredMethods()) {
      if (method.getParameterCount() == 0 && method.canAccess(meta)) {
        if (method.invoke(meta) instanceof ResultSet result) result.close();
      }
    }
  }

  static void sessions(Statement first) throws Exception {
    try (Connection trino = connect("&dialect=trino");
        Statement statement = trino.createStatement()) {
      statement.execute("USE sales");
      same(text(statement.executeQuery("SELECT count(*) / 2 FROM orders")), "1");
      same(statement.executeUpdate("INSERT INTO default.t VALUES (6, 6)"), 1);
      same(trino.getMetaData().getIdentifierQuoteString(), "\"");
    }
    try (Connection both = connect("&catalog=system&schema=jdbc")) {
      same(text(both.createStatement().executeQuery("SELECT count(*) FROM table_types")), "2");
    } catch (SQLException error) {
      // This version of the driver closes a session twice, and fails without asking the server.
      same(error.getMessage(), "Channel shutdown invoked");
    }
    same(text(first.executeQuery("SELECT current_database(), count(*) FROM t")), "default,5");
    try (Connection signed = DriverManager.getConnection(url, "admin", System.getenv("TARN_PASSWORD"))) {
      same(text(signed.createStatement().executeQuery("SELECT current_user()")), "admin");
    }
    fails("password is wrong", () -> DriverManager.getConnection(url, "admin", "not it"));
    fails("token is wrong", () -> DriverManager.getConnection(url + "&token=tarn_0"));
    fails("Cannot set session option for catalog", () -> connect("&catalog=nothing"));
  }

  /** The driver tells the server nothing of setAutoCommit, commit or rollback, whatever is offered. */
  static void transactions(Statement other) throws SQLException {
    other.executeUpdate("CREATE TABLE undone (n INT)");
    try (Connection connection = connect("&transactions=true");
        Statement statement = connection.createStatement()) {
      same(connection.getMetaData().supportsTransactions(), false);
      same(connection.getMetaData().getDefaultTransactionIsolation(), Connection.TRANSACTION_NONE);
      connection.setAutoCommit(false);
      statement.executeUpdate("INSERT INTO undone VALUES (1)");
      connection.rollback();
      same(text(other.executeQuery("SELECT count(*) FROM undone")), "1");

      statement.execute("START TRANSACTION");
      same(text(statement.executeQuery("SELECT count(*) FROM undone")), "1");
      other.executeUpdate("INSERT INTO undone VALUES (2)");
      connection.commit();
      same(text(statement.executeQuery("SELECT count(*) FROM undone")), "1");
      fails("has changed nothing", () -> statement.executeUpdate("DELETE FROM undone"));
      statement.execute("ROLLBACK");
      same(text(statement.executeQuery("SELECT count(*) FROM undone")), "2");
    }
  }

  static void cancelling(Connection connection, Statement watcher) throws Exception {
    String endless = "SELECT id AS endless FROM range(1000000000000)";
    try (Statement statement = connection.createStatement()) {
      assert statement.executeQuery(endless).next();
      statement.cancel();
    }
    String state = "SELECT state FROM system.runtime.queries WHERE query = '" + endless + "'";
    for (int i = 0; i < 600 && text(watcher.executeQuery(state)).equals("RUNNING"); ++i) Thread.sleep(100);
    same(text(watcher.executeQuery(state)), "FAILED");
  }

  public static void main(String[] args) throws Exception {
    url = "jdbc:arrow-flight-sql://127.0.0.1:" + args[0] + "?useEncryption=false";
    try (Connection connection = connect("");
        Statement statement = connection.createStatement()) {
      updates(connection, statement);
      batches(connection, statement);
      types(statement);
      metadata(connection.getMetaData());
      sessions(statement);
      transactions(statement);
      cancelling(connection, statement);
    }
    System.out.println("All held.");
  }
}
