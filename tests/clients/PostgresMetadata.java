import java.sql.*;
import java.util.*;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.TypeInfo;

/** Browses with pgJDBC. Takes the URL, and the token in TARN_TOKEN. */
class PostgresMetadata {
  static void expect(ResultSet rows, String columns, String... wanted) throws SQLException {
    List<String> found = read(rows, columns);
    assert found.equals(List.of(wanted)) : found;
  }

  static List<String> read(ResultSet rows, String columns) throws SQLException {
    List<String> found = new ArrayList<>();
    while (rows.next()) {
      StringJoiner row = new StringJoiner(" ");
      for (String column : columns.split(" ")) row.add(rows.getString(column));
      found.add(row.toString());
    }
    return found;
  }

  static void browse(DatabaseMetaData meta) throws SQLException {
    assert read(meta.getCatalogs(), "TABLE_CAT").contains("lakehouse");
    expect(meta.getSchemas(), "TABLE_SCHEM", "default", "information_schema", "pg_catalog", "sales");
    expect(meta.getSchemas("lakehouse", "s%"), "TABLE_CATALOG TABLE_SCHEM", "lakehouse sales");
    expect(meta.getTables(null, "sales", "%", null), "TABLE_NAME TABLE_TYPE REMARKS",
        "euxorders TABLE A table", "orders TABLE null", "eu_orders VIEW null");
    expect(meta.getTables(null, null, "eu\\_%", new String[] {"TABLE", "VIEW"}), "TABLE_NAME", "eu_orders");
    // Often enough for the driver to prepare it on the server, and to ask for binary values.
    for (int i = 0; i < 7; i++) {
      expect(meta.getColumns("lakehouse", "sales", "euxorders", "%"),
          "ORDINAL_POSITION COLUMN_NAME DATA_TYPE TYPE_NAME COLUMN_SIZE IS_NULLABLE REMARKS",
          "1 id " + Types.BIGINT + " int8 19 NO The key",
          "2 price " + Types.NUMERIC + " numeric 10 YES null",
          "3 u " + Types.OTHER + " uuid 2147483647 YES null",
          "4 days " + Types.ARRAY + " _date 13 YES null");
    }
    assert read(meta.getTypeInfo(), "TYPE_NAME DATA_TYPE").containsAll(
        List.of("int8 " + Types.BIGINT, "uuid " + Types.OTHER, "_uuid " + Types.ARRAY));
    assert meta.getMaxTableNameLength() == 255;
    assert meta.getDefaultTransactionIsolation() == Connection.TRANSACTION_READ_COMMITTED;
    List<String> keywords = List.of(meta.getSQLKeywords().split(","));
    assert keywords.contains("limit") && !keywords.contains("select") : keywords;
  }

  static void findNothing(DatabaseMetaData meta) throws SQLException {
    expect(meta.getPrimaryKeys(null, "sales", "orders"), "COLUMN_NAME");
    expect(meta.getImportedKeys(null, "sales", "orders"), "FK_NAME");
    expect(meta.getExportedKeys(null, "sales", "orders"), "FK_NAME");
    expect(meta.getIndexInfo(null, "sales", "orders", false, true), "INDEX_NAME");
    expect(meta.getBestRowIdentifier(null, "sales", "orders", 0, true), "COLUMN_NAME");
    expect(meta.getProcedures(null, null, "%"), "PROCEDURE_NAME");
    expect(meta.getFunctions(null, null, "%"), "FUNCTION_NAME");
    expect(meta.getUDTs(null, null, "%", null), "TYPE_NAME");
  }

  static void lookUpTypes(TypeInfo types) throws SQLException {
    assert types.getPGType("interval") == 1186;
    assert types.getPGType("pg_catalog.uuid") == 2950;
    assert types.getPGType("hstore") == 0;
    assert types.getPGArrayType("interval") == 1187;
    assert types.getPGType(2951).equals("_uuid");
    assert types.getSQLType(1187) == Types.ARRAY;
    assert types.getPGArrayElement(2951) == 2950;
    assert types.getArrayDelimiter(1187) == ',';
  }

  public static void main(String[] args) throws SQLException {
    String token = System.getenv("TARN_TOKEN");
    try (Connection connection = DriverManager.getConnection(args[0], "admin", token)) {
      assert connection.getCatalog().equals("lakehouse") && connection.getSchema().equals("default");
      browse(connection.getMetaData());
      findNothing(connection.getMetaData());
    }
    // A new connection has no types cached.
    try (Connection connection = DriverManager.getConnection(args[0], "admin", token)) {
      lookUpTypes(connection.unwrap(BaseConnection.class).getTypeInfo());
    }
    System.out.println("browsed");
  }
}
