import java.sql.*;

/** Run by test_pgjdbc.py. For each URL, prints a query's answer or the SQLSTATE of the refusal. */
class PgJdbcTls {
  public static void main(String[] urls) {
    for (String url : urls) {
      try (Connection connection = DriverManager.getConnection(url, "admin", System.getenv("TARN_TOKEN"));
          PreparedStatement query = connection.prepareStatement("SELECT ?")) {
        query.setString(1, "ab".repeat(100_000));
        ResultSet rows = query.executeQuery();
        while (rows.next()) System.out.println(rows.getString(1).length());
      } catch (SQLException error) {
        System.out.println(error.getSQLState());
      }
    }
  }
}
